"""DeBERTa-v3 under a BiLSTM and a BiGRU, with the focal loss at each token. A token's class follows from its id."""

from types import SimpleNamespace

import transformers
from classifier import Classifier
from recurrent import LstmGru, ResetsCells
from torch import nn
from torch.nn import functional

CLASSES = 8


class TagModel(ResetsCells, transformers.DebertaV2PreTrainedModel):
    def __init__(self, config):
        super().__init__(config)
        self.deberta = transformers.DebertaV2Model(config)
        self.recurrent = LstmGru(config)
        self.classifier = nn.Linear(config.hidden_size, CLASSES)
        self.post_init()

    def forward(self, input_ids, attention_mask, labels):
        states = self.recurrent(self.deberta(input_ids, attention_mask).last_hidden_state, attention_mask)
        real = attention_mask.bool()
        losses = functional.cross_entropy(self.classifier(states[real]), input_ids[real] % CLASSES, reduction="none")
        return SimpleNamespace(loss=((1 - (-losses).exp()) ** 2 * losses).mean())


class Tagger(Classifier):
    model_class = TagModel
