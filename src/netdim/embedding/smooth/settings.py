"""The smooth method has nothing to set."""

from dataclasses import dataclass

from netdim.embedding.settings import EmbeddingSettings


@dataclass(frozen=True)
class SmoothSettings(EmbeddingSettings):
    usual_size = 128
    takes_features = True
