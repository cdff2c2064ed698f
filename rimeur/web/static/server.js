// Requests to the server, which does all the scanning, rhyming and translating.

export async function post(path, draft, signal) {
  const request = { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(draft), signal };
  const response = await fetch(`/api/${path}`, request).catch(unreachable);
  if (!response.ok) throw new Error((await response.json()).error);
  return response;
}

export async function ask(path, draft) {
  return (await post(path, draft)).json();
}

/** The records of a reply that has one a line, as they arrive. One that names an error is thrown. */
export async function* follow(path, draft, signal) {
  const reader = (await post(path, draft, signal)).body.pipeThrough(new TextDecoderStream()).getReader();
  let unfinished = "";
  for (;;) {
    const { value, done } = await reader.read().catch(unreachable);
    if (done) return;
    const records = (unfinished + value).split("\n");
    unfinished = records.pop();
    for (const record of records.map((text) => JSON.parse(text))) {
      signal.throwIfAborted();
      if (record.error) throw new Error(record.error);
      yield record;
    }
  }
}

function unreachable() {
  throw new Error("the server does not answer: start rimeur serve again. Your work is kept in this browser");
}
