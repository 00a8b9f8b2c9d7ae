"""`python -m bot.language.template` collects every message of the source into the translators' template.

With `--update` it also brings each catalogue into line, leaving new messages empty. With `--check` it changes
nothing, and fails if the template is stale.
"""

import io
import sys
from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.extract import extract_from_dir
from babel.messages.pofile import read_po, write_po

from bot.language.catalogues import LOCALES

TEMPLATE = Path(str(LOCALES / "messages.pot"))
_SOURCE = Path(__file__).parents[1]


def collect() -> Catalog:
    catalogue = Catalog(project="pyramid-bot", charset="utf-8")
    found = extract_from_dir(_SOURCE, comment_tags=("Translators:",), strip_comment_tags=True)
    for file, line, message, comments, context in found:
        catalogue.add(message, None, [(f"bot/{file}", line)], auto_comments=comments, context=context)
    return catalogue


def written(catalogue: Catalog) -> bytes:
    """Leave out dates and line numbers, so that the file changes only when a message does."""
    text = io.BytesIO()
    write_po(text, catalogue, width=110, omit_header=True, include_lineno=False)
    return b'msgid ""\nmsgstr "Content-Type: text/plain; charset=UTF-8\\n"\n\n' + text.getvalue()


def update(file: Path, template: Catalog) -> None:
    with file.open("rb") as source:
        catalogue = read_po(source, file.stem)
    catalogue.update(template, no_fuzzy_matching=True, update_creation_date=False)
    with file.open("wb") as target:
        write_po(target, catalogue, width=110, no_location=True, ignore_obsolete=True)


def main() -> None:
    template = collect()
    if "--check" not in sys.argv:
        TEMPLATE.write_bytes(written(template))
    elif TEMPLATE.read_bytes() != written(template):
        sys.exit(f"{TEMPLATE.name} is stale. Run: python -m bot.language.template --update")
    for file in TEMPLATE.parent.glob("*.po") if "--update" in sys.argv else ():
        update(file, template)


if __name__ == "__main__":
    main()
