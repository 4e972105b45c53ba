"""Search by meaning with all-MiniLM-L6-v2. `nox -s real_model` runs it."""

import pytest

from testkit.searching import EmbeddingEndpoint, found, search, settled

pytestmark = pytest.mark.named

MODEL = "sentence-transformers/all-MiniLM-L6-v2"
ONNX_EXPORT = "Xenova/all-MiniLM-L6-v2"
MODEL_TOKENS = 256

PARAPHRASES = {
    "automobile engine trouble": "My car broke down and the motor would not start.",
    "login credentials forgotten": "She cannot remember her password to sign in.",
    "storage capacity exhausted": "The disk is full, so no more space is left on the server.",
    "release postponed": "We are delaying the launch until next month.",
}
OTHERS = [
    "Lunch today is tomato soup with bread.",
    "The parser now accepts trailing commas.",
    "Please review my change to the billing page.",
    "It rained all weekend in the mountains.",
    "The new intern starts on Monday.",
    "Our unit tests pass on both platforms.",
]


@pytest.fixture
def endpoint():
    from huggingface_hub import hf_hub_download
    from onnxruntime import InferenceSession
    from tokenizers import Tokenizer, Truncation

    tokenizer = Tokenizer.from_file(hf_hub_download(ONNX_EXPORT, "tokenizer.json"))
    tokenizer.padding, tokenizer.truncation = None, Truncation(MODEL_TOKENS)
    encode = tokenizer.compile().encode
    network = InferenceSession(hf_hub_download(ONNX_EXPORT, "onnx/model.onnx"))

    def mean_of_tokens(_, text):
        ids = [int(token) for token in encode(text).ids]
        feed = {
            "input_ids": [ids],
            "attention_mask": [[1] * len(ids)],
            "token_type_ids": [[0] * len(ids)],
        }
        return network.run(None, feed)[0][0].mean(axis=0).tolist()

    with EmbeddingEndpoint(mean_of_tokens) as running:
        yield running


@pytest.mark.timeout(600)
def test_a_paraphrase_is_found_that_words_miss(endpoint, hub, ana, room):
    posted = {body: ana.say(room, body)["id"] for body in [*PARAPHRASES.values(), *OTHERS]}
    assert hub.admin.put("/admin/embedding", url=endpoint.url, model=MODEL)["probe"]["dim"] == 384
    settled(hub, MODEL)
    for query, body in PARAPHRASES.items():
        assert posted[body] not in found(ana, query, mode="lexical")
        report = search(ana, query)
        first = report["messages"]["hits"][0]
        print(f"{query!r} finds {first['snippet']!r}")
        assert (report["mode_used"], first["ref"]) == ("fused", posted[body])
