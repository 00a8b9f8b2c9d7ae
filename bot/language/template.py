"""`python -m bot.language.template` collects every message of the source into the translators' template.

With `--check` it changes nothing, and fails if the template is stale.
"""

import io
import sys
from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.extract import extract_from_dir
from babel.messages.pofile import write_po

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


def main() -> None:
    fresh = written(collect())
    if "--check" not in sys.argv:
        TEMPLATE.write_bytes(fresh)
    elif TEMPLATE.read_bytes() != fresh:
        sys.exit(f"{TEMPLATE.name} is stale. Run: python -m bot.language.template")


if __name__ == "__main__":
    main()
