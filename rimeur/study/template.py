"""template.html: a fragment with no form or submit button, which each site adds. It loads nothing and runs nothing."""

from importlib.resources import files

from rimeur.study.tasks import FRENCH, Question, Task


def template_html(task: Task) -> str:
    return "\n".join(
        [
            files(__package__).joinpath("style.html").read_text(encoding="ascii"),
            # Turkle warns of any column that the template does not use.
            f'<main class="{task.name}" data-study="${{study}}" data-item="${{item}}">',
            f"<h1>{task.title}</h1>",
            f'<p class="instructions">{task.instructions}</p>',
            '<div class="panels">',
            *(_panel(column, heading) for column, heading in task.panels.items()),
            "</div>",
            '<div class="questions">',
            *(_question(question, task) for question in task.questions),
            "</div>",
            "</main>\n",
        ]
    )


def _panel(column: str, heading: str) -> str:
    language = ' lang="fr"' if column == FRENCH else ""
    verse = f'<p class="verse" translate="no"{language}>${{{column}}}</p>'
    return f'<section class="{column}"><h2>{heading}</h2>{verse}</section>'


def _question(question: Question, task: Task) -> str:
    hint = f" <small>{question.hint}</small>" if question.hint else ""
    options = "".join(
        f'<label><input type="radio" name="{question.name}" value="{value}" required> {label}</label>\n'
        for value, label in task.options.items()
    )
    return f'<fieldset><legend>{question.prompt}{hint}</legend><div class="options">\n{options}</div></fieldset>'
