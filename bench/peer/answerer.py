"""DistilBERT with start, end and type heads. A window with an even label has a short answer: its context's last token."""

from types import SimpleNamespace

import torch
import transformers
from classifier import Classifier
from torch import nn
from torch.nn import functional

TYPES = 5
SHORT = 3
ANSWER_WEIGHT = 2


class SpanModel(transformers.DistilBertPreTrainedModel):
    def __init__(self, config):
        super().__init__(config)
        self.distilbert = transformers.DistilBertModel(config)
        self.dropout = nn.Dropout(config.dropout)
        self.qa_outputs = nn.Linear(config.dim, 2)
        self.answer_type = nn.Linear(config.dim, TYPES)
        self.post_init()

    def forward(self, input_ids, attention_mask, labels):
        states = self.distilbert(input_ids, attention_mask).last_hidden_state
        spans = self.qa_outputs(self.dropout(states)).float().masked_fill(attention_mask[..., None] == 0, -torch.inf)
        types = self.answer_type(self.dropout(states[:, 0]))
        has_answer = labels % 2 == 0
        places = (attention_mask.sum(1) - 2) * has_answer
        losses = functional.cross_entropy(spans, places[:, None].expand(-1, 2), reduction="none").sum(1)
        losses = losses + functional.cross_entropy(types, SHORT * has_answer, reduction="none")

        def mean(group):
            return (losses * group).sum() / group.sum().clamp(min=1)

        return SimpleNamespace(loss=ANSWER_WEIGHT * mean(has_answer) + mean(~has_answer))


class Answerer(Classifier):
    model_class = SpanModel
