import os
import platform
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from llvmlite.binding import get_host_cpu_features

from seealso.compute.arrays import unit_vectors
from seealso.errors import UserError
from seealso.signals.embedding.model import Model
from tests.support.models import RandomBert, write_model, write_tokenizer

_random = np.random.default_rng(0)
LENGTHS = (1, 2, 7, 31, 32, 33, 64, 200, *_random.integers(1, 80, 40))
TEXTS = [" ".join(f"w{number}" for number in _random.integers(1, 50, length)) for length in LENGTHS]


def assert_close(found, wanted):
    assert np.linalg.norm(found - unit_vectors(np.array(wanted)), axis=1).max() < 0.06


@pytest.mark.parametrize(
    ("model_type", "stored", "prefix"), [("bert", "F32", ""), ("bert", "F16", "bert."), ("xlm-roberta", "BF16", "")]
)
def test_vectors_are_those_of_the_model_in_floats(tmp_path, model_type, stored, prefix):
    bert = RandomBert(model_type)
    found = Model(bert.write(tmp_path, stored=stored, prefix=prefix)).embed(TEXTS)
    assert_close(found, [bert.states(text).mean(axis=0) for text in TEXTS])


@pytest.mark.parametrize(
    ("declared", "pool"),
    [
        ({"pooling_mode_cls_token": True, "pooling_mode_mean_tokens": False}, lambda states: states[0]),
        ({"pooling_mode": "max"}, lambda states: states.max(axis=0)),
        ({"pooling_mode": ["cls", "lasttoken"]}, lambda states: np.concatenate(states[[0, -1]])),
        ({"pooling_mode_weightedmean_tokens": True}, lambda states: np.arange(1, len(states) + 1) @ states),
    ],
)
def test_the_declared_pooling_is_used(tmp_path, declared, pool):
    bert = RandomBert()
    assert_close(Model(bert.write(tmp_path, pooling=declared)).embed(TEXTS), [pool(bert.states(t)) for t in TEXTS])


def test_an_onnx_model_is_pooled_as_declared_too(tmp_path):
    model = Model(write_model(tmp_path, [["car"], ["forest"]]))
    (tmp_path / "1_Pooling").mkdir()
    (tmp_path / "1_Pooling/config.json").write_text('{"pooling_mode": "cls"}')
    both, first = model.embed(["car forest", "car"])
    assert (both == first).all()


def test_no_more_tokens_are_read_than_the_model_declares(tmp_path):
    model = Model(RandomBert().write(tmp_path))
    (tmp_path / "sentence_bert_config.json").write_text('{"max_seq_length": 2}')
    longer, exact, shorter = model.embed(["w1 w2 w3", "w1 w2", "w1"])
    assert (longer == exact).all() and (exact != shorter).any()


@pytest.fixture(scope="module", params=["mean", "cls"])
def alone(request, tmp_path_factory):
    model = Model(RandomBert().write(tmp_path_factory.mktemp("bert"), pooling={"pooling_mode": request.param}))
    return model, np.vstack([model.embed([text]) for text in TEXTS])


@given(st.lists(st.integers(0, len(TEXTS) - 1), min_size=1, max_size=60))
def test_a_vector_does_not_depend_on_the_texts_beside_it(alone, chosen):
    model, vectors = alone
    assert (model.embed([TEXTS[number] for number in chosen]) == vectors[chosen]).all()


def test_a_text_with_no_tokens_does_not_disturb_the_others(alone):
    model, vectors = alone
    found = model.embed([" ", TEXTS[2], " "])
    assert np.isfinite(found).all() and (found[1] == vectors[2]).all()


@pytest.mark.parametrize(
    ("config", "cause"),
    [
        ({"model_type": "mpnet"}, "not a BERT or XLM-R model.*mpnet"),
        ({"hidden_act": "relu"}, "hidden_act"),
        ({"num_attention_heads": 8}, "attention head"),
        ({"num_hidden_layers": 3}, r"no encoder\.layer\.2"),
        ({"intermediate_size": 64}, r"shape \(64, 32\)"),
        ({"pooling": {"pooling_mode": "median"}}, "pooling is median"),
    ],
)
def test_a_model_that_cannot_be_run_is_refused_with_the_cause(tmp_path, config, cause):
    with pytest.raises(UserError, match=cause):
        Model(RandomBert().write(tmp_path, **config)).embed(["w1"])


@pytest.mark.parametrize("kept", [0, 5, 100, -100])
def test_weights_that_are_cut_short_are_refused(tmp_path, kept):
    model, weights = Model(RandomBert().write(tmp_path)), tmp_path / "model.safetensors"
    weights.write_bytes(weights.read_bytes()[:kept])
    with pytest.raises(UserError, match=r"model\.safetensors is cut short"):
        model.embed(["w1"])


def test_a_tokenizer_of_another_model_is_refused(tmp_path):
    model = Model(RandomBert().write(tmp_path))
    write_tokenizer(tmp_path, {"[UNK]": 0} | {f"w{number}": number for number in range(1, 60)})
    with pytest.raises(UserError, match="cannot embed"):
        model.embed(["w59"])


@pytest.mark.skipif(platform.machine() != "x86_64", reason="these are x86 processors")
@pytest.mark.parametrize("features", ["sse2", "avx2,fma", "avx2,fma,avxvnni", "avx512bw,avx512vl"])
def test_older_processors_give_the_same_vectors_and_neighbours(tmp_path, features):
    if not all(get_host_cpu_features().get(feature) for feature in features.split(",")):
        pytest.skip("this processor lacks them")
    tests = [f"{__file__}::test_the_declared_pooling_is_used", str(Path(__file__).with_name("test_search.py"))]
    processor = {"NUMBA_CPU_NAME": "x86-64", "NUMBA_CPU_FEATURES": "+" + features.replace(",", ",+")}
    run = subprocess.run(
        [sys.executable, "-m", "pytest", "-q", *tests], env=os.environ | processor, capture_output=True
    )
    assert run.returncode == 0, run.stdout.decode()
