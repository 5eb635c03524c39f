import pytest

from puzzle import read_pack


@pytest.mark.slow
def test_a_seed_gives_the_same_pack_with_any_number_of_processes(puzzle, tmp_path):
    options = ["--count", 2, "--boxes", 2, "--positions", 5000]
    for name, seed, jobs in ("a.sok", 1, 1), ("b.sok", 1, 2), ("c.sok", 2, 1):
        assert puzzle("generate", name, "--seed", seed, "--jobs", jobs, *options).status == 0
    assert (tmp_path / "a.sok").read_bytes() == (tmp_path / "b.sok").read_bytes()
    boards = [entry.level.id for name in ("a.sok", "c.sok") for entry in read_pack(tmp_path / name).entries]
    assert len(set(boards)) == 4
    assert [puzzle("verify", "a.sok", "--strict").status, puzzle("check", "a.sok").status] == [0, 0]
    assert "--force" in puzzle("generate", "a.sok", *options).err


def test_a_generated_pack_verifies(puzzle):
    options = ["--count", 1, "--boxes", 2, "--positions", 5000, "--seed", 1, "--jobs", 1]
    assert puzzle("generate", "a.sok", *options).status == 0
    assert [row["valid"] for row in puzzle("verify", "a.sok", "--strict", "--json").json] == [True]
