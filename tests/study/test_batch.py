import csv
import html
import re

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from rimeur.study.batch import batch_csv
from rimeur.study.design import Page, design_study
from rimeur.study.key import Item, Key
from rimeur.study.tasks import CRITERIA, TASKS
from rimeur.study.template import template_html


@settings(derandomize=True, deadline=None, database=None)
@given(
    st.text(st.characters(categories=["L", "M", "N", "P", "S", "Zs"]) | st.sampled_from('\n=+-@$<>&"\\'), min_size=1)
)
@example("=1+1\n<script>alert(1)</script> ${item} &amp; <br>\n\nCœur, été, 明月 👩‍💻")
def test_any_text_becomes_one_line_of_harmless_ascii_that_shows_as_written(text):
    item = Item(("a",), "poem 1")
    batch = batch_csv(Key("s1", CRITERIA, 0, ("a",), {"p1": item}, ()), [Page(item, (text,))])
    [row] = csv.DictReader(batch.splitlines())
    lines = row["poem"].split("<br>")
    assert batch.isascii() and not row["poem"].startswith(tuple("=+-@"))
    assert not re.search(r'[<>"$\\]', "".join(lines))
    assert [html.unescape(line) for line in lines] == text.split("\n")


@pytest.mark.parametrize("task", TASKS.values(), ids=TASKS)
def test_the_files_fit_each_other_and_give_nothing_away(task, translation):
    key, pages = design_study(task, {"ours": translation("oak", 4), "wilde": translation("elm", 4)}, checks=1)
    batch, template = batch_csv(key, pages), template_html(task)
    assert re.findall(r"\$\{(.*?)\}", template) == next(csv.reader(batch.splitlines()))
    assert template.isascii() and not re.search(r'<(form|script|html|body)|type="submit"|http', template)
    assert not re.search(r"ours|wilde|rimeur|machine|model|computer|automat|generat|human", batch + template, re.I)
