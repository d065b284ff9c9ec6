"""PyTorch's side of each measurement. The job comes as JSON (see src/job.ts), and the outcome is printed as JSON."""

import csv
import itertools
import json
import os
import random
import resource
import sys
import time
from types import SimpleNamespace

job = json.loads(sys.argv[1], object_hook=lambda fields: SimpleNamespace(**fields))
os.environ["RAYON_NUM_THREADS"] = os.environ["OMP_NUM_THREADS"] = str(job.threads)


def tokenized(chunk_rows=10_000):
    """Yields the CSV's rows with their encodings, a chunk at a time."""
    from tokenizers import Tokenizer

    path = os.path.join(job.modelFolder, "tokenizer.json")
    if os.path.exists(path):
        tokenizer = Tokenizer.from_file(path)
    else:
        from transformers import AutoTokenizer

        tokenizer = AutoTokenizer.from_pretrained(job.modelFolder).backend_tokenizer
    tokenizer.no_padding()
    tokenizer.enable_truncation(job.maxTokens)
    with open(job.csv, newline="", encoding="utf-8") as file:
        reader = csv.DictReader(file)
        while rows := list(itertools.islice(reader, chunk_rows)):
            texts = [(row["first"], row["second"]) if job.isPair else row["first"] for row in rows]
            yield rows, tokenizer.encode_batch_fast(texts)


def tokenize():
    import pyarrow as pa

    start, count = time.perf_counter(), 0
    schema = pa.schema({"ids": pa.list_(pa.int32()), "types": pa.list_(pa.uint8())})
    with pa.ipc.new_file(os.path.join(job.scratchFolder, "tokens.arrow"), schema) as writer:
        for rows, encodings in tokenized():
            writer.write(pa.record_batch([[e.ids for e in encodings], [e.type_ids for e in encodings]], schema=schema))
            count += len(rows)
    return {"work": count, "seconds": time.perf_counter() - start, "how": ""}


def read_examples():
    return [
        SimpleNamespace(ids=encoding.ids, types=encoding.type_ids, label=int(row["label"]), fold=int(row["fold"]))
        for rows, encodings in tokenized()
        for row, encoding in zip(rows, encodings, strict=True)
    ]


def token_count(examples):
    return sum(len(example.ids) for example in examples)


def open_classifier(examples, training):
    from answerer import Answerer
    from classifier import Classifier
    from daguan import AdversarialClassifier, Pretrainer
    from tagger import Tagger

    random.seed(job.seed)
    kinds = {"mlm": Pretrainer, "fgm": AdversarialClassifier, "tag": Tagger, "span": Answerer}
    classifier = kinds.get(job.kind, Classifier)(job)
    if job.tuned:
        classifier.choose_attention(examples, training)
    return classifier


def train():
    examples = read_examples()
    classifier = open_classifier(examples, training=True)
    model = classifier.load()
    start = time.perf_counter()
    classifier.fit(model, examples)
    return {"work": job.epochs * token_count(examples), "seconds": time.perf_counter() - start, "how": classifier.how}


def folds():
    examples = read_examples()
    classifier = open_classifier(examples, training=True)
    start = time.perf_counter()
    for fold in sorted({example.fold for example in examples}):
        model = classifier.load()
        classifier.fit(model, [example for example in examples if example.fold != fold])
        classifier.predict(model, [example for example in examples if example.fold == fold])
        model.save_pretrained(job.scratchFolder)
    return {
        "work": token_count(examples),
        "seconds": time.perf_counter() - start,
        "how": classifier.how,
        "probabilities": [example.probabilities for example in examples],
    }


def predict():
    examples = read_examples()
    classifier = open_classifier(examples, training=False)
    model = classifier.load()
    start = time.perf_counter()
    classifier.predict(model, examples)
    return {"work": token_count(examples), "seconds": time.perf_counter() - start, "how": classifier.how}


outcome = {"tokenize": tokenize, "folds": folds, "predict": predict}.get(job.kind, train)()
bytes_per_unit = 1 if sys.platform == "darwin" else 1024
print(json.dumps({**outcome, "peakBytes": resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * bytes_per_unit}))
