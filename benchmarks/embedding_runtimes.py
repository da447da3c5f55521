"""A default model's encoder in ONNX Runtime, JAX and PyTorch. Run by embedding.py.

    embedding_runtimes.py PEER MODEL INPUTS.npz   prints seconds for one row, and for all rows

The peers are given class indexes and scaled numbers, which ludovec works out within its time. Each
is tried on several batch sizes and keeps its best, and must give the vectors that ludovec gave.
"""

import statistics
import sys
import time

import numpy as np
from safetensors.numpy import load_file

BATCHES = (2048, 16_384, 131_072)
DIRECT, LIMIT = 6, 6.0


def encode(clip, relu, join, w, labels, numbers):
    cut = clip(numbers, -LIMIT, LIMIT)
    hidden = relu(cut @ w["hidden.weights"] + w["hidden.table"][labels])
    mean = hidden @ w["mean.weights"] + w["mean.table"][labels] + cut @ w["anchor"]
    return join([numbers[:, :DIRECT], mean], 1)


def in_jax(weights):
    import jax
    import jax.numpy as jnp

    weights = jax.tree.map(jnp.asarray, weights)
    compiled = jax.jit(lambda *x: encode(jnp.clip, jax.nn.relu, jnp.concatenate, weights, *x))
    return lambda *inputs: np.asarray(compiled(*inputs))


def in_torch(weights):
    import torch

    torch.set_grad_enabled(False)
    weights = {name: torch.from_numpy(value) for name, value in weights.items()}
    return lambda *inputs: encode(
        torch.clip, torch.relu_, torch.cat, weights, *map(torch.from_numpy, inputs)
    ).numpy()


def in_onnx(weights):
    import onnx
    import onnx.parser
    import onnxruntime

    model = onnx.parser.parse_model(f"""
        <ir_version: 8, opset_import: ["" : 17]>
        encode (int32[N] labels, float[N, M] numbers) => (float[N, K] z)
        <float low = {{-{LIMIT}}}, float high = {{{LIMIT}}},
         int64[1] first = {{0}}, int64[1] last = {{{DIRECT}}}, int64[1] axis = {{1}}>
        {{
            cut = Clip(numbers, low, high)
            start = Gather(hidden_table, labels)
            sum = Gemm(cut, hidden_weights, start)
            hidden = Relu(sum)
            code = Gather(mean_table, labels)
            learned = Gemm(hidden, mean_weights, code)
            mean = Gemm(cut, anchor, learned)
            direct = Slice(numbers, first, last, axis)
            z = Concat<axis = 1>(direct, mean)
        }}""")
    for name, value in weights.items():
        model.graph.initializer.append(onnx.numpy_helper.from_array(value, name.replace(".", "_")))
    session = onnxruntime.InferenceSession(model.SerializeToString())
    return lambda labels, numbers: session.run(None, {"labels": labels, "numbers": numbers})[0]


def typical_seconds(work):
    work()
    times, total = [], 0.0
    while total < 0.5 or len(times) < 3:
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
        total += times[-1]
    return statistics.median(times)


def main(peer, model_path, inputs_path):
    tensors = {name.removeprefix("encoder."): v for name, v in load_file(model_path).items()}
    weights = {"anchor": tensors["anchor"]}
    for layer in ("hidden", "mean"):
        weights[f"{layer}.weights"] = tensors[f"{layer}.weights"]
        weights[f"{layer}.table"] = tensors[f"{layer}.table"] + tensors[f"{layer}.bias"]
    run = {"ONNX Runtime": in_onnx, "JAX": in_jax, "PyTorch": in_torch}[peer](weights)
    labels, numbers, expected = np.load(inputs_path).values()

    def in_batches(size):
        vectors = np.empty_like(expected)
        for i in range(0, len(labels), size):
            vectors[i : i + size] = run(labels[i : i + size], numbers[i : i + size])
        return vectors

    np.testing.assert_allclose(in_batches(BATCHES[0]), expected, atol=1e-3)
    first = labels[:1], numbers[:1]
    print(typical_seconds(lambda: run(*first)))
    print(min(typical_seconds(lambda size=size: in_batches(size)) for size in BATCHES))


if __name__ == "__main__":
    main(*sys.argv[1:])
