"""`make train` in miniature."""

import shutil
from dataclasses import replace

import pytest

from pairadice.render import cube
from training.corpus import SOURCES, Corpus
from training.recipes import RECIPES, train
from training.weights import WEIGHTS, read_networks


@pytest.fixture(scope="module")
def corpus(tmp_path_factory):
    return Corpus(tmp_path_factory.mktemp("frames"), scenes_per_shard=4)


@pytest.mark.parametrize("name", RECIPES)
def test_training_rewrites_one_network_in_the_shape_that_is_shipped(
    name, corpus, tmp_path, capsys, micropython
):
    path = shutil.copy(WEIGHTS, tmp_path / "weights.net")
    recipe = RECIPES[name]
    train(name, corpus, path, replace(recipe, steps=20, shards=range(1)))
    assert "from its last weights" in capsys.readouterr().out
    pairs = zip(RECIPES, read_networks(WEIGHTS), read_networks(path), strict=True)
    assert [network for network, before, after in pairs if before != after] == [name]


def test_frames_are_kept_until_the_code_that_draws_them_changes(tmp_path):
    assert cube.__file__ in map(str, SOURCES)
    source, cache = tmp_path / "renderer.py", tmp_path / "cache"

    def kept_after_use(code):
        source.write_text(code)
        Corpus(cache, 1, [source]).shard(0)
        return {path: path.stat().st_mtime_ns for path in cache.glob("*/*")}

    first = kept_after_use("gloss = 1")
    assert kept_after_use("gloss = 1") == first
    changed = kept_after_use("gloss = 2")
    assert len(changed) == 1
    assert changed.keys() != first.keys()
