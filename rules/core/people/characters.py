"""Finding characters by name, who may act for them, who has a seat, and their fates."""

from rules.core import limits, names
from rules.core.engine import hiding
from rules.core.engine.game import switched_on
from rules.core.engine.settings import TableOptions
from rules.core.engine.state import Character, Roster, Session, State, player_of
from rules.core.engine.table import Table
from rules.core.engine.waits import Wait
from rules.core.errors import Refusal, Remediable, Unrevealed
from rules.core.people import safety
from rules.core.records import Event, Who

EVERYONE = "everyone"


class CharacterChosen(Event):
    who: Who


class CharacterGiven(Event):
    who: Who


class FateMet(Event):
    who: Who
    state: State
    choices: list[str] = []
    portrait: limits.Link = ""

    @property
    def milestone(self) -> tuple[str, Who] | None:
        return ("death", self.who) if self.state == "dead" else None


class Cast(Event, stored=False):
    characters: list[Character]
    active: list[int]


def of(table: Table, who: Who) -> Character:
    return table.need(Character, who.character)


def in_play(table: Table) -> list[Character]:
    """Returns the characters who can take part: not a pregen, and not someone's Comrade."""
    return [c for c in table.all(Character) if c.in_play and not (c.pregen or c.comrade_of)]


def require_room(table: Table) -> None:
    """Refuses one more character in play, if there are as many as can be."""
    limits.room_for("characters in play", sum(1 for c in table.every(Character) if c.in_play))


def find(table: Table, name: str) -> Character:
    return hiding.find(table, "character", name, table.every(Character))


def living(table: Table, name: str) -> Character:
    return require_in_play(find(table, name))


def exactly(table: Table, name: str) -> Character | None:
    """Returns the character with this whole name, for an option that also takes free text."""
    return names.whole(name, table.all(Character))


def several(table: Table, typed: str | None) -> list[Character]:
    """Finds the characters in a comma-separated list. A name may itself contain commas."""
    known = {tuple(names.split(names.fold(c.name))): c for c in table.all(Character)}
    parts, found = names.split(typed), {}
    while parts:
        folded = tuple(map(names.fold, parts))
        whole = max((key for key in known if folded[: len(key)] == key), key=len, default=())
        character = known[whole] if whole else find(table, parts[0])
        found[character.id], parts = character, parts[len(whole) or 1 :]
    return list(found.values())


def active(table: Table, player: int | None) -> Character | None:
    id = table.ensure(Roster).seats.get(player or 0)
    return table.get(Character, id) if id else None


def named_or_own(table: Table, name: str | None) -> Character:
    if name:
        return find(table, name)
    if character := active(table, table.actor):
        return character
    way = (
        "To act for one, name them in the command's character or attacker option"
        if table.by_gm
        else "Make one with /character create"
    )
    raise Refusal(f"You have no active character in {table.campaign.name}. {way}.")


def acting(table: Table, name: str | None = None) -> Character:
    """Returns the character for whom the actor acts. Only a GM may name someone else's."""
    character = named_or_own(table, name)
    require_control(table, character.who)
    character.has_rolled = character.has_rolled or plays(table, character.who)
    return require_in_play(character)


def acting_or_everyone(table: Table, name: str | None) -> list[Character]:
    """Returns the characters that an option names: one, several with commas, or `everyone`."""
    if names.fold(name or "") != EVERYONE:
        return [acting(table, each.name) for each in several(table, name)] or [acting(table, name)]
    table.require_gm("call on everyone")
    if not (present := party(table)):
        raise Refusal("Nobody is attending with a living character. Players can /session join.")
    return present


def answerable(table: Table, who: Who) -> list[int]:
    """Returns the users who act for a character: its player, or else the GMs."""
    player = player_of(table, who)
    return table.gms if player is None else [player]


def plays(table: Table, who: Who) -> bool:
    return player_of(table, who) == table.actor and table.actor not in table.ensure(Roster).removed


def require_control(table: Table, who: Who) -> None:
    if not (table.by_gm or plays(table, who)):
        owner = f"{who.name}'s player" if who.character else "whoever rolled"
        raise Refusal(f"That is for {owner} or a GM to do.")


def require_care_of(table: Table, character: Character) -> None:
    """Refuses anyone but a GM, a character's player, or the player whose Comrade they are."""
    require_control(table, (table.get(Character, character.comrade_of) or character).who)


def require_in_play(character: Character) -> Character:
    if not character.in_play:
        raise Refusal(
            f"{character.name} is {character.state}. Their player can make a new character with "
            "/character create, or a GM can bring them back with /character fate."
        )
    return character


def players(table: Table) -> list[int]:
    return list(table.ensure(Roster).seats)


def require_seat(table: Table) -> None:
    if not table.by_gm and table.actor not in players(table):
        raise Refusal("That is for this campaign's players. Take a seat with /character create.")


def attending(table: Table) -> list[int]:
    """Returns the players at the running session, or all players between sessions."""
    session = table.ensure(Session)
    return [p for p in players(table) if not session.running or p in session.attending]


def party(table: Table) -> list[Character]:
    """Returns the active character of each attending player, if it is in play."""
    return [c for player in attending(table) if (c := active(table, player)) and c.in_play]


def absent(table: Table) -> list[Character]:
    """Returns the active character of each player who does not attend, if it is in play."""
    away = (player for player in players(table) if player not in attending(table))
    return [c for player in away if (c := active(table, player)) and c.in_play]


def require_admission(table: Table, player: int) -> None:
    roster = table.ensure(Roster)
    closed = roster.excludes(player) or not table.options(TableOptions).open_table
    if player not in roster.seats and closed and not table.by_gm:
        raise Refusal("Only a GM can seat you here. Ask one to use /character create for you.")


def seat(table: Table, character: Character) -> None:
    """Gives a character's player a seat, and makes the character active if they have no other."""
    roster, player = table.ensure(Roster), character.player
    if player is None:
        return
    require_admission(table, player)
    roster.readmit(player)
    if player not in roster.seats:
        safety.welcome(table, player)
    current = active(table, player)
    if current is None or not current.in_play:
        roster.seats[player] = character.id


def use(table: Table, name: str) -> None:
    character = living(table, name)
    if not plays(table, character.who):
        raise Refusal(f"{character.name} is not yours. A GM can hand them over: /character give.")
    table.ensure(Roster).seats[table.user] = character.id
    table.emit(CharacterChosen(who=character.who))


def give(table: Table, name: str, player: int) -> None:
    table.require_gm("hand a character over")
    character = find(table, name)
    if character.hidden:
        raise Unrevealed(character.name, character.id)
    _hand_over(table, character, player)


def claim(table: Table, name: str) -> None:
    """Takes a character that a GM has offered."""
    _hand_over(table, on_offer(table, name), table.user)
    if table.ensure(Session).running and table.user in attending(table):
        for game in switched_on(table):
            game.on_arrival(table, [table.user])


def on_offer(table: Table, name: str) -> Character:
    if not (offered := pregens(table)):
        raise Refusal("No character is on offer. Make your own with /character create.")
    return names.find("character on offer", name, offered)


def claim_by_id(table: Table, id: int, confirmed: int = 0) -> None:
    """Claims from a button, which first asks a player who has a character already."""
    offered, own = hiding.need(table, Character, id), active(table, table.actor)
    if not offered.pregen:
        raise Refusal(f"{offered.name} has been claimed. Choose another, or use /character create.")
    if own and own.in_play and not confirmed:
        words = f"You play {own.name} already. Take {offered.name} as well?"
        raise Remediable(words, "claim", id, 1)
    claim(table, offered.name)


def pregens(table: Table) -> list[Character]:
    return [c for c in table.all(Character) if c.pregen and c.in_play and not c.hidden]


def _hand_over(table: Table, character: Character, player: int) -> None:
    former, character.player, character.pregen = character.player, player, False
    character.comrade_of = 0
    _reseat(table, former)
    update_copies(table, character)
    seat(table, character)
    table.emit(CharacterGiven(who=character.who, pings=table.others([player])))


def unseat(table: Table, character: Character) -> None:
    """Takes a character from their player, who keeps their seat."""
    former, character.player = character.player, None
    _reseat(table, former)


def update_copies(table: Table, character: Character) -> None:
    """Writes a character's present name and player into every wait that names them."""
    for wait in table.all(Wait):
        for who in wait.people():
            if who.character == character.id:
                who.name, who.player = character.name, character.player


def set_fate(table: Table, name: str, state: State) -> None:
    table.require_gm("decide a character's fate")
    character = find(table, name)
    if character.state == state:
        raise Refusal(f"{character.name} is already {state}.")
    apply_fate(table, character, state)


def apply_fate(table: Table, character: Character, state: State) -> None:
    if state == "active" and not character.in_play:
        require_room(table)
    character.state = state
    if character.in_play:
        seat(table, character)
    _reseat(table, character.player)
    choices = [choice for game in switched_on(table) for choice in game.on_fate(table, character)]
    concerned = answerable(table, character.who)
    if not table.by_gm:
        concerned = table.gms + concerned
    pings = table.others(concerned) if choices else []
    table.emit(
        FateMet(
            who=character.who,
            state=state,
            choices=choices,
            portrait=character.portrait,
            pings=pings,
        )
    )
    for wait in [] if character.in_play else table.all(Wait):
        if table.holds(wait):
            wait.lose(table, character.id)


def cast(table: Table) -> Cast:
    seats = table.ensure(Roster).seats
    return Cast(characters=table.all(Character), active=[id for id in seats.values() if id])


def _reseat(table: Table, player: int | None) -> None:
    """Switches a player to another of their characters when the active one leaves play."""
    seats, current = table.ensure(Roster).seats, active(table, player)
    if player not in seats or (current and current.in_play and current.player == player):
        return
    theirs = [character.id for character in in_play(table) if character.player == player]
    if theirs or (current and current.player != player):
        seats[player] = theirs[0] if theirs else None
