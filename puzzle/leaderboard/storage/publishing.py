"""Publishing levels and packs, and withdrawing packs. Each change needs a transaction that writes alone."""

from collections.abc import Collection, Iterable
from itertools import count

from sqlalchemy import Connection, func, insert, select, update

from puzzle.engine.limits import MAX_PACKS_BY_PUBLISHER
from puzzle.engine.wording import printable
from puzzle.leaderboard import names
from puzzle.leaderboard.errors import RefusedError
from puzzle.leaderboard.features import Feature
from puzzle.leaderboard.publication import CheckedPack
from puzzle.leaderboard.storage import catalog, closed_features, listings, submissions
from puzzle.leaderboard.storage.accounts import Player
from puzzle.leaderboard.storage.listings import Listing
from puzzle.leaderboard.storage.schema import levels, pack_levels, packs
from puzzle.leaderboard.verifier import Verified


def publish_level(
    connection: Connection, served_packs: Collection[str], proof: Verified, title: str, publisher: Player
) -> None:
    """Adds a level to `community`. One that is shown already stays, under its first title."""
    if _removed_among(connection, [proof.level_id]):
        raise RefusedError(403, "removed", "the operator has removed this level")
    _store_proofs(connection, [proof], publisher)
    shown = catalog.find_level(connection, served_packs, proof.level_id)
    if shown and shown.pack in served_packs:
        return
    connection.execute(
        update(levels)
        .where(levels.c.id == proof.level_id, levels.c.since.is_(None))
        .values(title=title, par=proof.moves, publisher_id=publisher.id, since=_now(connection))
    )
    listings.update_community(connection, [proof.level_id])


def publish_pack(connection: Connection, pack: CheckedPack, publisher: Player) -> str:
    """Adds a pack, or replaces the one that its publisher sent under the same key. Returns its name."""
    ids = [level.proof.level_id for level in pack.levels]
    if removed := _removed_among(connection, ids):
        number = min(map(ids.index, removed)) + 1
        raise RefusedError(403, "removed", f"level {number}: the operator has removed this level")
    now = _now(connection)
    name = _store_heading(connection, pack, publisher, now)
    _store_proofs(connection, [level.proof for level in pack.levels], publisher)
    since = {each.level_id: each.since for each in listings.of_pack(connection, name)}
    wanted = [
        Listing(
            number,
            proof.level_id,
            title,
            author,
            tip,
            proof.moves,
            publisher.id,
            since.get(proof.level_id, now),
        )
        for number, (title, author, tip, proof) in enumerate(pack.levels, 1)
    ]
    listings.replace(connection, name, wanted)
    listings.update_community(connection, {*since, *ids})
    return name


def own_pack(
    connection: Connection, served_packs: Collection[str], name_or_key: str, publisher: Player
) -> tuple[str, bool]:
    """Returns the name of one of a publisher's packs, and whether it is withdrawn."""
    text = printable(name_or_key[: 4 * names.LONGEST_TITLE])
    own = select(packs.c.name, packs.c.is_withdrawn).where(packs.c.publisher_id == publisher.id)
    for is_meant in (packs.c.name == text, packs.c.key == names.name_key(text)):
        if row := connection.execute(own.where(is_meant)).first():
            return row.name, row.is_withdrawn
    catalog.pack(connection, served_packs, text)
    raise RefusedError(403, "not_yours", "only its publisher can withdraw a pack")


def withdraw_pack(connection: Connection, name: str) -> None:
    """Hides a pack until it is published again. Its standings go on being kept."""
    connection.execute(update(packs).where(packs.c.name == name).values(is_withdrawn=True))
    listings.update_community(connection, [each.level_id for each in listings.of_pack(connection, name)])


def _store_heading(connection: Connection, pack: CheckedPack, publisher: Player, now: int) -> str:
    is_theirs = packs.c.publisher_id == publisher.id
    earlier = connection.execute(
        select(packs.c.name, packs.c.is_removed).where(is_theirs, packs.c.key == pack.key)
    ).first()
    if earlier and earlier.is_removed:
        raise RefusedError(403, "removed", "the operator has removed this pack")
    others = select(func.count()).where(is_theirs, packs.c.key != pack.key, ~packs.c.is_withdrawn)
    if connection.execute(others).scalar_one() >= MAX_PACKS_BY_PUBLISHER:
        raise RefusedError(
            422, "limit", f"you have reached the limit of {MAX_PACKS_BY_PUBLISHER} packs: withdraw one first"
        )
    name: str = earlier.name if earlier else _free_name(connection, names.pack_name(publisher.name, pack.key))
    described = {"title": pack.title, "author": pack.author, "description": pack.description}
    searched = " ".join([name, publisher.name, *described.values()]).replace("\n", " ")
    search_text = names.name_key(searched)[: 2 * len(searched)]  # one ligature can unfold into 18 letters
    heading = {**described, "search_text": search_text, "is_withdrawn": False}
    if earlier:
        connection.execute(update(packs).where(packs.c.name == name).values(heading))
    else:
        connection.execute(
            insert(packs).values(name=name, key=pack.key, publisher_id=publisher.id, since=now, **heading)
        )
    return name


def _free_name(connection: Connection, wanted: str) -> str:
    taken = set(connection.scalars(select(packs.c.name).where(packs.c.name.startswith(wanted))))
    numbered = (f"{wanted}-{number}" for number in count(2))
    return next(name for name in numbered if name not in taken) if wanted in taken else wanted


def _store_proofs(connection: Connection, proofs: Collection[Verified], publisher: Player) -> None:
    listings.add_boards(connection, {proof.level_id: proof.board for proof in proofs})
    # A proof is ranked only while submissions are open, or publishing would bypass a deadline.
    if closed_features.is_open(connection, Feature.SUBMISSIONS):
        for proof in proofs:
            submissions.record(connection, publisher.id, proof)


def _removed_among(connection: Connection, level_ids: Iterable[str]) -> set[str]:
    return set(connection.scalars(select(levels.c.id).where(levels.c.id.in_(level_ids), levels.c.is_removed)))


def _now(connection: Connection) -> int:
    """Returns a `since` that is later than every stored one. A clock could go back, or tie."""
    latest = (connection.scalar(select(func.max(table.c.since))) for table in (levels, packs, pack_levels))
    return max(since or 0 for since in latest) + 1
