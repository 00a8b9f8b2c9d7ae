"""The words for what `rules` finds wrong with a deck, a code or a house rule."""

from collections.abc import Sequence

from bot.language import _, ngettext, number
from bot.language.names import game_name
from rules.cards import DeckTooLongError, UnreadableCardsError, WrongCardsError
from rules.codes import MistypedCodeError, UnknownPrefixError
from rules.variants import HouseRuleError

WRONG_DEAL_ERRORS = (
    DeckTooLongError,
    UnreadableCardsError,
    WrongCardsError,
    MistypedCodeError,
    UnknownPrefixError,
    HouseRuleError,
)
_MOST_NAMED = 8


def what_is_wrong(error: Exception) -> str:
    match error:
        case DeckTooLongError():
            facts = {"limit": number(error.limit), "length": number(error.length)}
            return _("A deck takes at most {limit} characters; this has {length}.", **facts)
        case UnreadableCardsError():
            words = _some([f'"{word}"' for word in error.words])
            return _(
                "I cannot read {words} in that deck. Write a card as rank then suit: Ah, 10♦, Ks.",
                words=words,
            )
        case WrongCardsError():
            return " ".join([_("That deck will not do."), *_wrong_cards(error)])
        case UnknownPrefixError():
            return _("A deal code starts with one of {prefixes}.", prefixes=", ".join(error.prefixes))
        case HouseRuleError():
            return _wrong_house_rule(error)
    return _("That deal code has a wrong, missing or extra character.")


def _wrong_cards(error: WrongCardsError) -> list[str]:
    causes = []
    if error.count != error.expected:
        causes.append(
            ngettext(
                "It has {count} card, not {expected}.",
                "It has {count} cards, not {expected}.",
                error.count,
                expected=error.expected,
            )
        )
    if error.missing:
        causes.append(_("Missing: {cards}.", cards=_some([card.label for card in error.missing])))
    if error.extra:
        causes.append(_("Extra: {cards}.", cards=_some([card.label for card in error.extra])))
    return causes


def _wrong_house_rule(error: HouseRuleError) -> str:
    game, of_rows = game_name(error.variant.key), error.rule == "rows"
    if not error.allowed:
        if of_rows:
            return _("{game} has no choice of rows.", game=game)
        return _("{game} has no choice of passes.", game=game)
    facts = {"game": game, "least": error.allowed[0], "most": error.allowed[-1], "value": error.value}
    if of_rows:
        return _("{game} takes {least} to {most} rows, not {value}.", **facts)
    return _("{game} takes {least} to {most} passes, not {value}.", **facts)


def _some(names: Sequence[str]) -> str:
    shown, more = ", ".join(names[:_MOST_NAMED]), len(names) - _MOST_NAMED
    if more <= 0:
        return shown
    return ngettext("{shown} and {count} more", "{shown} and {count} more", more, shown=shown)
