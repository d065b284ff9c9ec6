"""Fine-tuning with Transformers, either as it comes or tuned for speed."""

import random
import time

import torch
import transformers
from transformers.trainer_pt_utils import get_length_grouped_indices


def chunks(items, size):
    return [items[start : start + size] for start in range(0, len(items), size)]


def has_fast_bf16(device):
    if device == "cuda":
        return torch.cuda.is_bf16_supported(including_emulation=False)
    try:
        with open("/proc/cpuinfo") as file:
            return not {"avx512_bf16", "amx_bf16"}.isdisjoint(file.read().split())
    except FileNotFoundError:
        return False


class Classifier:
    model_class = transformers.AutoModelForSequenceClassification

    def __init__(self, job):
        transformers.logging.set_verbosity_error()
        transformers.logging.disable_progress_bar()
        torch.set_num_threads(job.threads)
        torch.manual_seed(job.seed)
        self.job = job
        self.device = "cuda" if job.device == "gpu" else "cpu"
        # Prediction is compared in fp32.
        self.bf16 = job.tuned and job.kind != "predict" and has_fast_bf16(self.device)
        family = transformers.AutoConfig.from_pretrained(job.modelFolder).model_type
        self.has_types = family == "bert"
        self.kernels = ["eager"] if family == "deberta-v2" else ["sdpa", "eager"]
        self.attention = self.kernels[0]

    @property
    def how(self):
        return ", ".join(["bf16" if self.bf16 else "fp32", self.attention] + ["compiled"] * self.job.compile)

    def load(self):
        return self.model_class.from_pretrained(
            self.job.modelFolder, num_labels=self.job.labelCount, attn_implementation=self.attention
        ).to(self.device)

    def backward(self, model, batch):
        loss = self.forward(model, batch).loss
        loss.backward()
        return loss

    def forward(self, model, examples):
        longest = max(len(example.ids) for example in examples)

        def padded(rows):
            return torch.tensor([row + [0] * (longest - len(row)) for row in rows], device=self.device)

        types = {"token_type_ids": padded(example.types for example in examples)} if self.has_types else {}
        with torch.autocast(self.device, torch.bfloat16, enabled=self.bf16):
            return model(
                input_ids=padded(example.ids for example in examples),
                attention_mask=padded([1] * len(example.ids) for example in examples),
                labels=torch.tensor([example.label for example in examples], device=self.device),
                **types,
            )

    def choose_attention(self, examples, training):
        """Keeps whichever kernel is faster on a batch of middling length. The trial is not timed into any result."""
        if len(self.kernels) == 1:
            return
        middle = len(examples) // 2
        batch = sorted(examples, key=lambda example: len(example.ids))[middle : middle + self.job.batchRows]
        model = self.load().train(training)
        seconds = dict.fromkeys(self.kernels, float("inf"))
        for attention in 2 * list(seconds):
            model.set_attn_implementation(attention)
            start = time.perf_counter()
            with torch.set_grad_enabled(training):
                loss = self.forward(model, batch).loss
                if training:
                    loss.backward()
            loss.item()
            seconds[attention] = min(seconds[attention], time.perf_counter() - start)
        self.attention = min(seconds, key=seconds.get)

    def epoch_batches(self, examples):
        if self.job.tuned:
            order = get_length_grouped_indices([len(example.ids) for example in examples], self.job.batchRows, 50)
        else:
            order = random.sample(range(len(examples)), len(examples))
        batches = chunks([examples[index] for index in order], self.job.batchRows)
        return random.sample(batches, len(batches))

    def fit(self, model, examples):
        """The product's defaults: AdamW with decay on matrices, warm-up then linear decay, clipping at 1."""
        job = self.job
        groups = [
            {"params": [weight for weight in model.parameters() if weight.dim() > 1], "weight_decay": 0.01},
            {"params": [weight for weight in model.parameters() if weight.dim() == 1], "weight_decay": 0},
        ]
        optimiser = torch.optim.AdamW(groups, lr=job.learningRate, fused=job.tuned or None)
        batches = [batch for _ in range(job.epochs) for batch in self.epoch_batches(examples)]
        schedule = transformers.get_linear_schedule_with_warmup(optimiser, len(batches) // 10, len(batches))
        model.train()
        run = torch.compile(model, dynamic=True) if job.compile else model
        for batch in batches:
            loss = self.backward(run, batch)
            torch.nn.utils.clip_grad_norm_(model.parameters(), 1.0)
            optimiser.step()
            schedule.step()
            optimiser.zero_grad()
        loss.item()  # Waits for a GPU to finish.

    @torch.inference_mode()
    def predict(self, model, examples):
        """Sets each example's `probabilities`."""
        model.eval()
        for batch in chunks(sorted(examples, key=lambda example: len(example.ids)), self.job.batchRows):
            for example, row in zip(batch, self.forward(model, batch).logits.float().softmax(-1).tolist(), strict=True):
                example.probabilities = row
