"""ludovec's two networks, trained in Keras, PyTorch and JAX. Run by embedding.py.

    embedding_peers.py rate PEER PRESET TABLE   prints rows a second, after compiling and warming up
    embedding_peers.py race PEER TRAIN TEST     trains the paper's model until it reaches TARGET

Each peer is imported only when it is used, so that a process pays for no other's start-up.
"""

import csv
import sys
import time

import numpy as np

TARGET = 0.015  # Jaccard distance on the test rows.
MOST_EPOCHS = 60
PLACES, FIELDS, LATENT = 200, 8, 25
PAPER = {"hidden": 256, "batch": 32, "rate": 1e-3, "kl": 0.05}
DEFAULT = {"hidden": 128, "batch": 256, "rate": 3e-3, "kl": 0.1}
LEARNED, LABEL_DROPOUT, STATE_WEIGHT, BEHAVIOUR_WEIGHT = 19, 0.25, 0.2, 25.0


def read_tables(*paths):
    """For each table: its eight fields as integers, and its behaviour columns."""
    ids, tables = ({}, {}), []
    for path in paths:
        with open(path, newline="") as file:
            rows = list(csv.reader(file))[1:]
        for row in rows:
            row[0] = ids[0].setdefault(row[0], len(ids[0]))
            row[7] = ids[1].setdefault(row[7], len(ids[1]))
        fields = np.array([row[:FIELDS] for row in rows], np.int32)
        tables.append((fields, np.array([row[FIELDS:] for row in rows], np.float32)))
    return tables


def paper_data(fields, _behaviour):
    """The places of each row's ones, and the shapes of the weights."""
    width, hidden = FIELDS * PLACES, PAPER["hidden"]
    shapes = {"in": (width, hidden), "mid": (hidden, 2 * LATENT)}
    shapes |= {"up": (LATENT, hidden), "out": (hidden, width)}
    return (fields + PLACES // 2 + PLACES * np.arange(FIELDS, dtype=np.int32),), shapes


def default_data(fields, behaviour):
    """Each row's class and numbers, and the shapes of the weights."""
    labels = np.unique(fields[:, [0, 7]], axis=0, return_inverse=True)[1].astype(np.int32)
    state = (fields[:, 1:7] - fields[:, 1:7].mean(0)) / (fields[:, 1:7].std(0) + 1)
    numbers = np.hstack([state, behaviour - behaviour.mean(0)]).astype(np.float32)
    classes, count, hidden = int(labels.max()) + 1, numbers.shape[1], DEFAULT["hidden"]
    shapes = {"in": (count, hidden), "in_table": (classes, hidden)}
    shapes |= {"mid": (hidden, 2 * LEARNED), "mid_table": (classes, 2 * LEARNED)}
    shapes |= {"up": (LEARNED, hidden), "out": (hidden + LEARNED, classes + count)}
    return (labels, numbers), shapes


def start_weights(shapes):
    random = np.random.default_rng(0)
    weights = {k: random.uniform(-1, 1, s) * np.sqrt(6 / sum(s)) for k, s in shapes.items()}
    weights |= {f"{k}_bias": np.zeros(shapes[k][1]) for k in ("in", "mid", "up", "out")}
    return {name: value.astype(np.float32) for name, value in weights.items()}


# The networks, written once over `ops`: what PyTorch and JAX spell differently.


def paper_encode(ops, w, places):
    both = ops.relu(w["in"][places].sum(1) + w["in_bias"]) @ w["mid"] + w["mid_bias"]
    return ops.relu(both[:, :LATENT]), both[:, LATENT:]


def paper_decode(ops, w, latent):
    return ops.relu(latent @ w["up"] + w["up_bias"]) @ w["out"] + w["out_bias"]


def draw(ops, mean, log_variance, noise):
    kl = 0.5 * ops.sum(mean * mean + ops.exp(log_variance) - 1 - log_variance)
    return mean + ops.exp(0.5 * log_variance) * noise, kl


def paper_loss(ops, w, noise, _kept, places):
    latent, kl = draw(ops, *paper_encode(ops, w, places), noise)
    logits = paper_decode(ops, w, latent)
    entropy = ops.softplus(logits).sum() - ops.pick(logits, places).sum()
    return (entropy + PAPER["kl"] * kl) / len(places)


def default_loss(ops, w, noise, kept, labels, numbers):
    count = numbers.shape[1]
    hidden = ops.relu(numbers @ w["in"] + kept * w["in_table"][labels] + w["in_bias"])
    both = hidden @ w["mid"] + kept * w["mid_table"][labels] + w["mid_bias"]
    latent, kl = draw(ops, both[:, :LEARNED], both[:, LEARNED:], noise[:, :LEARNED])
    latent = latent + numbers @ ops.constant(np.eye(count, LEARNED, -6, np.float32))
    out = ops.join(ops.relu(latent @ w["up"] + w["up_bias"]), latent) @ w["out"] + w["out_bias"]
    entropy = -ops.pick(ops.log_softmax(out[:, :-count]), labels[:, None]).sum()
    weights = np.float32([STATE_WEIGHT] * 6 + [BEHAVIOUR_WEIGHT] * (count - 6))
    error = 0.5 * (ops.constant(weights) * (out[:, -count:] - numbers) ** 2).sum()
    return (entropy + error + DEFAULT["kl"] * kl) / len(labels)


PRESETS = {
    "paper": (PAPER, paper_data, paper_loss),
    "default": (DEFAULT, default_data, default_loss),
}


def shuffled_batches(count, batch):
    return np.random.permutation(count)[: count // batch * batch].reshape(-1, batch)


class Jax:
    """A whole epoch is one compiled `scan`."""

    def __init__(self, settings, data, shapes, loss):
        import jax
        import jax.numpy as jnp
        import optax

        self.relu, self.softplus, self.log_softmax = (
            jax.nn.relu,
            jax.nn.softplus,
            jax.nn.log_softmax,
        )
        self.exp, self.constant, self.wait = jnp.exp, jnp.asarray, jax.block_until_ready
        self.sum = jnp.sum
        self.pick = lambda values, places: jnp.take_along_axis(values, places, 1)
        self.join = lambda *parts: jnp.concatenate(parts, 1)
        self.batch, self.count = settings["batch"], len(data[0])
        data, adam = [jnp.asarray(part) for part in data], optax.adam(settings["rate"], eps=1e-7)

        def step(carry, inputs):
            (weights, moments), (rows, noise, kept) = carry, inputs
            parts = [part[rows] for part in data]
            gradient = jax.grad(lambda w: loss(self, w, noise, kept, *parts))(weights)
            change, moments = adam.update(gradient, moments)
            return (optax.apply_updates(weights, change), moments), None

        def epoch(state, rows, seed):
            first, second = jax.random.split(jax.random.key(seed))
            noise = jax.random.normal(first, (*rows.shape, LATENT))
            kept = jax.random.uniform(second, (*rows.shape, 1)) > LABEL_DROPOUT
            return jax.lax.scan(step, state, (rows, noise, kept))[0]

        weights = jax.tree.map(jnp.asarray, start_weights(shapes))
        self.state, self.run = (weights, adam.init(weights)), jax.jit(epoch, donate_argnums=0)
        self.round_trip = jax.jit(lambda w, x: paper_decode(self, w, paper_encode(self, w, x)[0]))

    def epoch(self):
        rows = shuffled_batches(self.count, self.batch)
        self.state = self.wait(self.run(self.state, rows, np.random.randint(2**31)))
        return rows.size

    def reconstruct(self, places):
        return np.asarray(self.round_trip(self.state[0], places))


class Torch:
    """Eager, with the fused Adam."""

    def __init__(self, settings, data, shapes, loss):
        import torch

        self.torch, self.loss, self.batch = torch, loss, settings["batch"]
        self.relu, self.exp, self.constant = torch.relu, torch.exp, torch.from_numpy
        self.softplus, self.sum = torch.nn.functional.softplus, torch.sum
        self.log_softmax = lambda values: values.log_softmax(1)
        self.pick = lambda values, places: values.gather(1, places.long())
        self.join = lambda *parts: torch.cat(parts, 1)
        self.data = [torch.from_numpy(part) for part in data]
        self.weights = {
            name: torch.tensor(value, requires_grad=True)
            for name, value in start_weights(shapes).items()
        }
        self.adam = torch.optim.Adam(self.weights.values(), settings["rate"], eps=1e-7, fused=True)
        torch.set_flush_denormal(True)

    def epoch(self):
        batches = self.constant(shuffled_batches(len(self.data[0]), self.batch))
        for rows in batches:
            noise = self.torch.randn(self.batch, LATENT)
            kept = self.torch.rand(self.batch, 1) > LABEL_DROPOUT
            self.adam.zero_grad()
            self.loss(self, self.weights, noise, kept, *(p[rows] for p in self.data)).backward()
            self.adam.step()
        return batches.numel()


class Keras:
    """The paper's model as its authors would have written it: Dense layers on one-hot rows."""

    def __init__(self, settings, data, _shapes, _loss):
        import keras
        from keras import layers, ops

        class Draw(layers.Layer):
            def call(self, mean, log_variance):
                noise = keras.random.normal(ops.shape(mean))
                latent, kl = draw(ops, mean, log_variance, noise)
                self.add_loss(settings["kl"] * kl / settings["batch"])
                return latent

        def entropy(wanted, logits):
            return ops.sum(ops.binary_crossentropy(wanted, logits, from_logits=True), -1)

        row = keras.Input((FIELDS * PLACES,))
        hidden = layers.Dense(settings["hidden"], "relu")(row)
        mean, log_variance = layers.Dense(LATENT, "relu")(hidden), layers.Dense(LATENT)(hidden)
        decoder = keras.Sequential(
            [layers.Dense(settings["hidden"], "relu"), layers.Dense(FIELDS * PLACES)]
        )
        self.model = keras.Model(row, decoder(Draw()(mean, log_variance)))
        self.model.compile(keras.optimizers.Adam(settings["rate"]), entropy)
        self.round_trip = keras.Model(row, decoder(mean))
        self.rows, self.batch = self.one_hot(data[0]), settings["batch"]

    @staticmethod
    def one_hot(places):
        rows = np.zeros((len(places), FIELDS * PLACES), np.float32)
        np.put_along_axis(rows, places, 1, 1)
        return rows

    def epoch(self):
        self.model.fit(self.rows, self.rows, self.batch, verbose=0)
        return len(self.rows)

    def reconstruct(self, places):
        return np.asarray(self.round_trip(self.one_hot(places)))


PEERS = {"Keras": Keras, "PyTorch": Torch, "JAX": Jax}


def rate(name, preset, path):
    settings, prepare, loss = PRESETS[preset]
    peer = PEERS[name](settings, *prepare(*read_tables(path)[0]), loss)
    peer.epoch()
    rows, start = 0, time.perf_counter()
    while (seconds := time.perf_counter() - start) < 1.5:
        rows += peer.epoch()
    return rows / seconds


def race(name, train_path, test_path):
    """The Jaccard distance at which it stopped. A peer may look at the test rows to stop early."""
    train, test = read_tables(train_path, test_path)
    peer = PEERS[name](PAPER, *paper_data(*train), paper_loss)
    (places,), _ = paper_data(*test)
    for _ in range(MOST_EPOCHS):
        peer.epoch()
        decoded = peer.reconstruct(places).reshape(-1, FIELDS, PLACES).argmax(2)
        if (jaccard := (decoded != places % PLACES).mean()) <= TARGET:
            break
    return jaccard


if __name__ == "__main__":
    np.random.seed(0)
    print({"rate": rate, "race": race}[sys.argv[1]](*sys.argv[2:]))
