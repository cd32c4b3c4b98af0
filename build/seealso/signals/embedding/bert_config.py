"""The shape of a BERT or XLM-R encoder."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

_Size = Annotated[int, Meta(gt=0, multiple_of=8)]  # The kernels work on eight features at a time.


class BertConfig(Struct, frozen=True):
    """A `config.json` that the kernels can follow."""

    model_type: Literal["bert", "xlm-roberta"]
    hidden_size: _Size
    intermediate_size: _Size
    num_hidden_layers: Annotated[int, Meta(gt=0)]
    num_attention_heads: Annotated[int, Meta(gt=0)]
    vocab_size: int
    type_vocab_size: Annotated[int, Meta(gt=0)] = 2
    max_position_embeddings: int = 512
    layer_norm_eps: float = 1e-12
    pad_token_id: int = 1
    hidden_act: Literal["gelu", "gelu_new", "gelu_pytorch_tanh"] = "gelu"
    position_embedding_type: Literal["absolute"] = "absolute"

    def __post_init__(self) -> None:
        if self.hidden_size % (8 * self.num_attention_heads):
            raise ValueError("the size of an attention head must be a multiple of 8")

    @property
    def first_position(self) -> int:
        return 0 if self.model_type == "bert" else self.pad_token_id + 1
