import torch
from torch import nn
from torch.nn.utils import rnn


class LstmGru(nn.Module):
    """A BiLSTM and a BiGRU, each behind a norm and before dropout. Rows are packed only where their lengths differ."""

    def __init__(self, config):
        super().__init__()
        width = config.hidden_size
        options = {"bias": False, "bidirectional": True, "batch_first": True}
        self.norms = nn.ModuleList(nn.LayerNorm(width) for _ in range(2))
        self.cells = nn.ModuleList(cell(width, width // 2, **options) for cell in (nn.LSTM, nn.GRU))
        self.dropout = nn.Dropout(config.hidden_dropout_prob)

    def forward(self, states, mask):
        if torch.all(mask):
            for norm, cell in zip(self.norms, self.cells, strict=True):
                states = self.dropout(cell(norm(states))[0])
            return states
        packed = rnn.pack_padded_sequence(states, mask.sum(1).cpu(), batch_first=True, enforce_sorted=False)
        for norm, cell in zip(self.norms, self.cells, strict=True):
            packed = cell(packed._replace(data=norm(packed.data)))[0]
            packed = packed._replace(data=self.dropout(packed.data))
        return rnn.pad_packed_sequence(packed, batch_first=True)[0]


class ResetsCells:
    """Transformers leaves the weights of a module that it does not know uninitialised."""

    def _init_weights(self, module):
        super()._init_weights(module)
        if isinstance(module, nn.RNNBase):
            module.reset_parameters()
