"""Masked-token pre-training, and Daguan's published model under FGM, as they are usually written in PyTorch."""

from types import SimpleNamespace

import torch
import transformers
from classifier import Classifier
from recurrent import LstmGru, ResetsCells
from torch import nn
from torch.nn import functional

MASK_ID, FIRST_WORD_ID = 4, 5


class MaskedLm(transformers.BertForMaskedLM):
    """Masks its input afresh. With `sparse`, it computes logits at the masked positions only."""

    sparse = False

    def forward(self, input_ids, labels, **inputs):
        draws = torch.rand(2, *input_ids.shape, device=input_ids.device)
        chosen = (draws[0] < 0.15) & (input_ids >= FIRST_WORD_ID)
        other = torch.randint_like(input_ids, FIRST_WORD_ID, self.config.vocab_size)
        masked = torch.where(chosen & (draws[1] < 0.9), torch.where(draws[1] < 0.8, MASK_ID, other), input_ids)
        if not self.sparse:
            return super().forward(masked, labels=input_ids.masked_fill(~chosen, -100), **inputs)
        logits = self.cls(self.bert(masked, **inputs).last_hidden_state[chosen])
        return SimpleNamespace(loss=functional.cross_entropy(logits, input_ids[chosen]))


class Pretrainer(Classifier):
    model_class = MaskedLm

    def load(self):
        model = super().load()
        model.sparse = self.job.tuned
        return model


class FullModel(ResetsCells, transformers.BertPreTrainedModel):
    """BERT, BiLSTM, BiGRU, pooler + capsules and four dropout samples, with the Dice and contrastive losses."""

    def __init__(self, config):
        super().__init__(config)
        width = config.hidden_size
        self.bert = transformers.BertModel(config)
        self.recurrent = LstmGru(config)
        self.votes = nn.Linear(width, width)
        self.classifier = nn.Linear(width, config.num_labels)
        self.dropout = nn.Dropout(config.hidden_dropout_prob)
        self.post_init()

    def capsules(self, states, mask):
        votes = self.votes(states).tanh().unflatten(2, (4, -1))
        agreement = torch.zeros(votes.shape[:3], device=votes.device)
        for rounds_left in (2, 1, 0):
            with torch.set_grad_enabled(rounds_left == 0):
                sums = torch.einsum("rtc,rtcw->rcw", agreement.softmax(2) * mask[..., None], votes)
                squared = sums.square().sum(2, keepdim=True)
                result = squared / (1 + squared) * sums / (squared + 1e-8).sqrt()
                if rounds_left:
                    agreement = agreement + torch.einsum("rtcw,rcw->rtc", votes, result)
        return result.flatten(1)

    def contrastive(self, vectors, labels):
        points = functional.normalize(torch.cat([vectors, self.classifier.weight]))
        known = torch.cat([labels, torch.arange(self.config.num_labels, device=labels.device)])
        itself = torch.eye(len(labels), len(known), dtype=torch.bool, device=labels.device)
        shares = (points[: len(labels)] @ points.T / 0.5).masked_fill(itself, -1e9).log_softmax(1)
        alike = (labels[:, None] == known) & ~itself
        return -((shares * alike).sum(1) / alike.sum(1)).mean()

    def forward(self, attention_mask, labels, **inputs):
        encoded = self.bert(attention_mask=attention_mask, **inputs)
        states = self.recurrent(encoded.last_hidden_state, attention_mask)
        vectors = encoded.pooler_output + self.capsules(states, attention_mask)
        p = sum(self.classifier(self.dropout(vectors)) for _ in range(4)).float().softmax(1)
        y = functional.one_hot(labels, self.config.num_labels)
        q = (1 - p).clamp(min=1e-6) ** 0.01 * p
        dice = (1 - (2 * q * y + 1) / (q.square() + y + 1)).mean(0).sum()
        return SimpleNamespace(loss=dice + 0.1 * self.contrastive(vectors.float(), labels))


class AdversarialClassifier(Classifier):
    model_class = FullModel

    def backward(self, model, batch):
        loss = super().backward(model, batch)
        words = model.bert.embeddings.word_embeddings.weight
        origin = words.data.clone()
        words.data += words.grad / words.grad.norm()
        super().backward(model, batch)
        words.data = origin
        return loss
