"""The peers of `embedding_speed`, which runs this file in their own environment.

python embedding_peers.py export MODEL FOLDER TEXTS
python embedding_peers.py time MODEL FOLDER TEXTS BACK_END CORE...
"""

import json
import os
import sys
import time
from pathlib import Path

LONGEST = 256  # Tokens, as seealso reads.
BATCHES = (1, 4, 32)
ONNX = {"onnx": "model.onnx", "onnx-fused": "model_O3.onnx", "onnx-int8": "model_int8.onnx"}
ONNX["onnx-fused-int8"] = "model_fused_int8.onnx"
BACK_ENDS = ("torch", "torch-bf16", *ONNX, "openvino", "openvino-int8", *(f"fastembed-{name}" for name in ONNX))

os.environ["CI"] = "true"  # Turns off OpenVINO's telemetry.


def export(name, folder, texts):
    import onnx
    import sentence_transformers as st
    from datasets import Dataset
    from onnxruntime.quantization import quantize_dynamic
    from optimum.intel import OVConfig, OVQuantizationConfig, OVQuantizer

    model = st.SentenceTransformer(name, backend="onnx", model_kwargs={"export": True})
    model.save_pretrained(folder)
    st.export_optimized_onnx_model(model, "O3", folder)
    st.export_dynamic_quantized_onnx_model(model, "avx512_vnni", folder, file_suffix="int8")
    fused, quantised = (f"{folder}/onnx/{ONNX[kind]}" for kind in ("onnx-fused", "onnx-fused-int8"))
    quantize_dynamic(fused, quantised, per_channel=True, extra_options={"DefaultTensorType": onnx.TensorProto.FLOAT})

    # As `export_static_quantized_openvino_model` does, but calibrated on these texts, with no data set to download.
    model = st.SentenceTransformer(name, backend="openvino", model_kwargs={"export": True})
    model.save_pretrained(folder)
    sample = model.tokenizer(texts[:: len(texts) // 64 + 1], truncation=True, max_length=LONGEST)
    OVQuantizer.from_pretrained(model.transformers_model).quantize(
        Dataset.from_dict(dict(sample)),
        save_directory=f"{folder}/int8",
        ov_config=OVConfig(quantization_config=OVQuantizationConfig()),
    )
    for file in Path(folder, "int8").rglob("openvino_model.*"):
        file.rename(f"{folder}/openvino/openvino_model_int8{file.suffix}")


def encoder(name, folder, back_end, threads):
    """A function from texts and a batch size to vectors."""
    if back_end.startswith("fastembed"):
        from fastembed import TextEmbedding
        from fastembed.common.model_description import ModelSource, PoolingType

        pooling = json.loads(Path(folder, "1_Pooling/config.json").read_text())
        first = pooling.get("pooling_mode_cls_token") or pooling.get("pooling_mode") == "cls"
        file = f"onnx/{ONNX[back_end.removeprefix('fastembed-')]}"
        TextEmbedding.add_custom_model(
            "peer", PoolingType.CLS if first else PoolingType.MEAN, True, ModelSource(hf=name), 384, file
        )
        model = TextEmbedding("peer", threads=threads, specific_model_path=folder)
        list(model.embed(["Load the tokenizer."]))
        model.model.tokenizer.enable_truncation(LONGEST)
        return lambda texts, batch: list(model.embed(texts, batch_size=batch))

    import onnxruntime
    import torch
    from sentence_transformers import SentenceTransformer

    torch.set_num_threads(threads)
    if back_end.startswith("torch"):
        model = SentenceTransformer(name, device="cpu").to(torch.bfloat16 if "bf16" in back_end else torch.float32)
    elif back_end in ONNX:
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = threads
        arguments = {"file_name": f"onnx/{ONNX[back_end]}", "session_options": options}
        model = SentenceTransformer(folder, backend="onnx", model_kwargs=arguments)
    else:
        file = "openvino/openvino_model_int8.xml" if "int8" in back_end else "openvino/openvino_model.xml"
        model = SentenceTransformer(folder, backend="openvino", model_kwargs={"file_name": file})
    model.max_seq_length = LONGEST
    return lambda texts, batch: model.encode(texts, batch_size=batch, normalize_embeddings=True)


def measure(name, folder, texts, back_end, *cores):
    """Find the best batch size, say so, wait for a line, and then embed the texts."""
    os.sched_setaffinity(0, map(int, cores))
    encode = encoder(name, folder, back_end, len(cores))
    texts = sorted(texts, key=len)  # Spares fastembed its padding.

    def timed(some, batch):
        start = time.perf_counter()
        vectors = encode(some, batch)
        return time.perf_counter() - start, vectors

    encode(texts[::10], 4)
    # Runs of neighbours, so that a trial pads no more than the whole would.
    trials = [texts[start : start + 32] for start in range(0, len(texts), max(32, len(texts) // 4))]
    batch = min(BATCHES, key=lambda batch: sum(timed(trial, batch)[0] for trial in trials))
    print("ready", flush=True)
    input()
    seconds, vectors = timed(texts, batch)
    vectors = {text: [float(value) for value in vector] for text, vector in zip(texts, vectors, strict=True)}
    print(json.dumps([seconds, vectors]))


if __name__ == "__main__":
    action, name, folder, file, *rest = sys.argv[1:]
    {"export": export, "time": measure}[action](name, folder, json.loads(Path(file).read_text()), *rest)
