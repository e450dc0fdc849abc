"""`netdim.embed` as a scikit-learn estimator. It needs the extra: pip install "netdim[sklearn]"."""

from dataclasses import make_dataclass
from typing import Any, Self

import numpy as np
from joblib import effective_n_jobs  # type: ignore[import-untyped]
from scipy import sparse
from sklearn.base import BaseEstimator, TransformerMixin
from sklearn.base import ClassNamePrefixFeaturesOutMixin as _Names
from sklearn.utils.validation import check_is_fitted, check_random_state

import netdim
from netdim.base.arrays import Array
from netdim.base.errors import InputError, require
from netdim.core.graph import Graph
from netdim.core.vectors import Embedding
from netdim.embedding.methods import METHODS
from netdim.kernels.randomness import whole_seed

# scikit-learn finds an estimator's parameters in the signature of its constructor.
_DEFAULTS = {"method": None, "dimensions": "auto"} | dict.fromkeys(
    [*METHODS.fields, "random_state", "n_jobs", "graph", "features"]
)
_Parameters: Any = make_dataclass(
    "_Parameters", [(name, Any, default) for name, default in _DEFAULTS.items()], repr=False, eq=False
)


class _Fitting:
    """Apart from `NodeEmbedder`, where scikit-learn would wrap this method in one that insists on `X`."""

    def fit_transform(self: Any, X: Any = None, y: Any = None, *, graph: Any = None) -> Any:
        return self.fit(X, graph=graph).transform(self.graph_ if self.graph is None else X)


class NodeEmbedder(_Parameters, _Fitting, _Names, TransformerMixin, BaseEstimator):  # type: ignore[misc]
    """The parameters are those of `netdim.embed`, with `random_state` for `rng` and `n_jobs` for `threads`.

    `X` is a graph, and its nodes are the samples. `transform` places those that `fit` did not see among the others.
    If the parameter `graph` is given, all of that is embedded, and `X` lists the ids of some of its nodes.
    After `fit`, `embedding_` has a row for each of `nodes_`, and `result_` is the `netdim.Embedding`.

    >>> NodeEmbedder(dimensions=4, random_state=0).fit_transform("example:karate").shape
    (34, 4)
    >>> NodeEmbedder(dimensions=4, graph="example:karate").fit_transform([0, 33]).shape
    (2, 4)
    """

    def fit(self, X: Any = None, y: Any = None, *, graph: Any = None) -> Self:
        """`y` is not used, so no label reaches the vectors. `graph` is another name for `X`."""
        given = next((each for each in (self.graph, X, graph) if each is not None), None)
        require(given is not None, "give a graph, as X or as the parameter graph")
        state = self.random_state
        self.seed_ = whole_seed(
            check_random_state(state).randint(2**31) if state is None or hasattr(state, "randint") else state
        )
        self.graph_ = netdim.as_graph(given)
        settings = {name: getattr(self, name) for name in METHODS.fields}
        self.result_ = self._embed(self.graph_, method=self.method, dimensions=self.dimensions, **settings)
        self.embedding_, self.nodes_ = self.result_.vectors.copy(), self.result_.nodes
        self._n_features_out = self.result_.dimensions
        return self

    def transform(self, X: Any) -> Array:
        """A row for each node of the graph `X`.

        `X` may also be a matrix with a row for each new node and a column for each fitted one, which is what
        cross-validation makes of an adjacency matrix.
        """
        check_is_fitted(self)
        if self.graph is not None:
            return self._rows_of(X)
        if X is self.graph_:
            return np.array(self.result_)
        if not self._holds_new_rows(X):
            return self._embed(X, start=self.result_).vectors.copy()
        require(
            self.features is None,
            "the rows of a split matrix have no ids for features. Use the parameter graph",
        )
        fitted, rows = self.result_, sparse.csr_array(X)
        start = Embedding(np.arange(len(fitted)), fitted.vectors, fitted.radii)
        grown = sparse.block_array([[self.graph_.to_scipy(), rows.T], [rows, None]])
        return self._embed(grown, start=start).vectors[len(fitted) :].copy()

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.sparse = tags.input_tags.pairwise = self.graph is None
        return tags

    def _embed(self, graph: Graph, **settings: Any) -> Embedding:
        require(
            self.n_jobs != 0, "n_jobs must be a number of cores, or negative to count from all of them, not 0"
        )
        threads = None if self.n_jobs is None else effective_n_jobs(self.n_jobs)
        return netdim.embed(graph, **settings, features=self.features, rng=self.seed_, threads=threads)

    def _rows_of(self, X: Any) -> Array:
        ids = np.asarray(X if hasattr(X, "shape") else np.fromiter(X, object))
        if ids.ndim == 0 or ids.size != len(ids):
            raise InputError("with the parameter graph, X is a list or one column of its nodes' ids")
        nodes = [node[0] if isinstance(node, list) else node for node in ids.ravel().tolist()]
        return np.asarray(self.embedding_[self.graph_.locate(nodes)])

    def _holds_new_rows(self, X: Any) -> bool:
        """A square matrix is a graph if it is symmetric, or is the one that was fitted."""
        is_matrix = sparse.issparse(X) or (isinstance(X, np.ndarray) and X.ndim == 2 and X.shape[1] > 3)
        if not is_matrix or X.shape[1] != len(self.nodes_):
            return False
        matrix = sparse.csr_array(X)
        return X.shape[0] != X.shape[1] or (
            (matrix != matrix.T).nnz > 0 and netdim.as_graph(X) != self.graph_
        )
