"""Publishing levels and packs, and withdrawing packs. Each change needs a transaction that writes alone."""

import re
from collections.abc import Collection, Iterable
from itertools import count
from typing import Any

from sqlalchemy import Connection, Row, func, insert, select, update

from puzzle.engine.limits import MAX_PACKS_BY_PUBLISHER, MAX_PUBLISHED_COPIES
from puzzle.engine.wording import printable
from puzzle.leaderboard.publication import CheckedPack
from puzzle.leaderboard.storage import catalog, contests, edits, listings, proofs, rebuild
from puzzle.leaderboard.storage.accounts import Player, not_banned
from puzzle.leaderboard.storage.listings import Listing
from puzzle.leaderboard.storage.schema import levels, pack_levels, packs
from puzzle.leaderboard.verifier import Verified
from puzzle.protocol import names
from puzzle.protocol.errors import RefusedError
from puzzle.protocol.shapes import Publication


def publish_level(
    connection: Connection, served_packs: Collection[str], proof: Verified, title: str, publisher: Player
) -> None:
    """Adds a level to `community`. One that is shown already stays, under its first title."""
    is_banned = select(levels.c.id).where(levels.c.id == proof.level_id, ~not_banned(levels.c.publisher_id))
    if _removed_among(connection, [proof.level_id]) or connection.scalar(is_banned):
        raise RefusedError(403, "removed", "the operator has removed this level")
    _store_proofs(connection, [proof], publisher)
    shown = catalog.find_level(connection, served_packs, proof.level_id)
    if shown and shown.pack in served_packs:
        return
    connection.execute(
        update(levels)
        .where(levels.c.id == proof.level_id, levels.c.since.is_(None))
        .values(title=title, par=proof.moves, publisher_id=publisher.id, since=_now(connection))
        .values(search_text=names.search_text(title))
    )
    listings.update_community(connection, [proof.level_id])


def change_in(connection: Connection, pack: CheckedPack, publisher: Player) -> tuple[str, edits.Change]:
    """Returns the name of the pack that this would update, if any, and how its boards would change."""
    earlier = _pack_to_update(connection, pack, publisher)
    name = earlier.name if earlier else ""
    return name, edits.change_of(connection, name, pack, publisher.id)


def publish_pack(
    connection: Connection, pack: CheckedPack, publisher: Player, plan: edits.Plan
) -> Publication:
    """Adds a pack, or updates the one that it is a new version of."""
    ids = [level.proof.level_id for level in pack.levels]
    if removed := _removed_among(connection, ids):
        number = pack.levels[min(map(ids.index, removed))].number
        raise RefusedError(403, "removed", f"level {number}: the operator has removed this level")
    now = _now(connection)
    earlier = _pack_to_update(connection, pack, publisher)
    name = _store_heading(connection, pack, publisher, earlier, now)
    plan.confirm(edits.change_of(connection, name, pack, publisher.id))
    _store_proofs(connection, [level.proof for level in pack.levels], publisher, name)
    _require_few_copies(connection, name, ids)
    carried, left = edits.carry(connection, name, plan, publisher.id, pack.leave_behind)
    before = listings.of_pack(connection, name)
    since = {each.level_id: each.since for each in before}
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
        for number, (title, author, tip, proof, _) in enumerate(pack.levels, 1)
    ]
    listings.replace(connection, name, wanted)
    if earlier and earlier.is_withdrawn:
        rebuild.rebuild_standings(connection, name)
    listings.update_community(connection, {*since, *ids})
    edited_ids = set(plan.successors.values())
    added = [each.title for each in wanted if each.level_id not in since and each.level_id not in edited_ids]
    gone = [
        each.title for each in before if each.level_id not in ids and each.level_id not in plan.successors
    ]
    edited = [each.title for each in wanted if each.level_id in edited_ids]
    return Publication(name, ids, not earlier, added, gone, edited, carried, left)


def own_pack(
    connection: Connection, served_packs: Collection[str], name_or_key: str, publisher: Player
) -> tuple[str, bool]:
    """Returns the name of one of a publisher's packs, and whether it is withdrawn."""
    if row := _by_name(connection, name_or_key, publisher) or by_key(connection, name_or_key, publisher):
        return row.name, row.is_withdrawn
    catalog.pack(connection, served_packs, printable(name_or_key))
    raise RefusedError(403, "not_yours", "only its publisher can withdraw a pack")


def find_own(connection: Connection, key_or_name: str, publisher: Player) -> Row[Any] | None:
    return by_key(connection, key_or_name, publisher) or _by_name(connection, key_or_name, publisher)


def _by_name(connection: Connection, name: str, publisher: Player) -> Row[Any] | None:
    own = select(packs).where(packs.c.publisher_id == publisher.id, packs.c.name == printable(name))
    return connection.execute(own).first()


def by_key(connection: Connection, key: str, publisher: Player) -> Row[Any] | None:
    """Returns the publisher's pack with this key, or else one that version 0.2.0 could have made of it."""
    try:
        key = names.clean_key(key)
    except RefusedError:
        return None
    slug = (
        "-".join(re.findall(r"\w+", key.lower()))[:50].strip("-") or "pack"
    )  # as that version's game sent it
    own = select(packs).where(packs.c.publisher_id == publisher.id)
    folded = (packs.c.is_key_folded & (packs.c.key == names.name_key(each)) for each in (key, slug))
    for is_meant in (packs.c.key == key, *folded):
        if row := connection.execute(own.where(is_meant)).first():
            return row
    return None


def _pack_to_update(connection: Connection, pack: CheckedPack, publisher: Player) -> Row[Any] | None:
    """Returns the pack that this is a new version of. Refuses if another pack has its key."""
    if not (earlier := by_key(connection, pack.key, publisher)):
        return None
    published = {each.level_id for each in listings.of_pack(connection, earlier.name)}
    kept = published & {level.proof.level_id for level in pack.levels}
    is_same = pack.replace or pack.source == earlier.source or 2 * len(kept) > len(published)
    if not (is_same or pack.source or earlier.key in (pack.key, names.name_key(pack.key))):
        return None  # only the game made slugs, and it sends a source
    if earlier.is_removed:
        raise RefusedError(403, "removed", "the operator has removed this pack")
    if pack.source and not is_same:
        verb = "published and withdrew" if earlier.is_withdrawn else "published"
        other = f'"{earlier.title}", at /packs/{earlier.name}'
        raise RefusedError(409, "other_pack", f"you {verb} another pack under this name: {other}")
    return earlier


def _store_heading(
    connection: Connection, pack: CheckedPack, publisher: Player, earlier: Row[Any] | None, now: int
) -> str:
    name: str = earlier.name if earlier else _free_name(connection, names.pack_name(publisher.name, pack.key))
    others = select(func.count()).where(
        packs.c.publisher_id == publisher.id, packs.c.name != name, ~packs.c.is_withdrawn
    )
    if connection.execute(others).scalar_one() >= MAX_PACKS_BY_PUBLISHER:
        raise RefusedError(
            422, "limit", f"you have reached the limit of {MAX_PACKS_BY_PUBLISHER} packs: withdraw one first"
        )
    titled = listings.title_columns(connection, name, pack.title)
    described = {"title": titled["title"], "author": pack.author, "description": pack.description}
    titles = (level.title for level in pack.levels)
    heading = {
        **described,
        **titled,
        **({"source": pack.source} if pack.source else {}),
        "search_text": names.search_text(name, publisher.name, *described.values(), *titles),
        "key": pack.key,
        "is_key_folded": bool(earlier and earlier.is_key_folded and not pack.source),
        "is_withdrawn": False,
    }
    if earlier:
        connection.execute(update(packs).where(packs.c.name == name).values(heading))
    else:
        connection.execute(insert(packs).values(name=name, publisher_id=publisher.id, since=now, **heading))
    return name


def _require_few_copies(connection: Connection, name: str, ids: list[str]) -> None:
    """Refuses a board that is in very many packs, since each copy adds to the work of its pages and wins."""
    is_counted = packs.c.name != name, packs.c.publisher_id.is_not(None), ~packs.c.is_removed
    copies = select(pack_levels.c.level_id, func.count()).join(packs).group_by(pack_levels.c.level_id)
    for level_id, others in connection.execute(copies.where(pack_levels.c.level_id.in_(ids), *is_counted)):
        if others + ids.count(level_id) > MAX_PUBLISHED_COPIES:
            cause = f"its board has reached the limit of {MAX_PUBLISHED_COPIES} published copies"
            raise RefusedError(422, "limit", f"level {ids.index(level_id) + 1}: {cause}")


def _free_name(connection: Connection, wanted: str) -> str:
    taken = set(connection.scalars(select(packs.c.name).where(packs.c.name.startswith(wanted))))
    numbered = (f"{wanted}-{number}" for number in count(2))
    return next(name for name in numbered if name not in taken) if wanted in taken else wanted


def _store_proofs(
    connection: Connection, sent: Collection[Verified], publisher: Player, pack: str = ""
) -> None:
    are_meant = levels.c.id.in_([proof.level_id for proof in sent])
    if connection.scalar(select(levels.c.id).where(are_meant, levels.c.id.in_(contests.COMING_LEVELS))):
        raise RefusedError(403, "reserved", "the operator is keeping one of these boards for a contest")
    listings.add_boards(connection, {proof.level_id: proof.board for proof in sent})
    claim = update(levels).where(are_meant, edits.IS_UNCLAIMED).values(owner_id=publisher.id)
    connection.execute(claim, {"in_pack": pack})
    proofs.store(connection, publisher.id, sent)


def _removed_among(connection: Connection, level_ids: Iterable[str]) -> set[str]:
    return set(connection.scalars(select(levels.c.id).where(levels.c.id.in_(level_ids), levels.c.is_removed)))


def _now(connection: Connection) -> int:
    """Returns a `since` that is later than every stored one. A clock could go back, or tie."""
    latest = (connection.scalar(select(func.max(table.c.since))) for table in (levels, packs, pack_levels))
    return max(since or 0 for since in latest) + 1
