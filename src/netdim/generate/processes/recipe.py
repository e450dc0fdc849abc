"""A recipe: plain data that says how to draw a network. docs/generating.md explains each setting."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from numbers import Real
from typing import Any, Literal, NamedTuple, get_args

from netdim.base.errors import SettingError, check_count, refusing, require, setting
from netdim.base.methods import described
from netdim.theory.parameters import check_beta, check_norm, check_temperature, stored_fields

Shape = Literal[
    "torus",
    "sphere",
    "box",
    "cloud",
    "clumps",
    "nested",
    "sheet",
    "islands",
    "lattice",
    "periodic-lattice",
    "triangular",
    "groups",
]
DecayLaw = Literal["power", "exponential"]
MAX_DIMENSION = 100
MAX_NODES = 2**27  # Leaves room for the nodes that damage adds.
MAX_PAIRWISE_NODES = 100_000  # All their pairs take some minutes.
MOST_GROUP_LEVELS = 4


class Kind(NamedTuple):
    """What a rule takes."""

    settings: tuple[str, ...]
    with_geometry: bool = True
    without_geometry: bool = True
    weighted: bool = True


KINDS = {
    "gravity": Kind(("temperature", "assortativity")),
    "neighbours": Kind(("temperature", "mutual")),
    "latent": Kind(("temperature", "power"), without_geometry=False),
    "closure": Kind(("temperature", "copying", "hub_bias")),
    "teams": Kind(("temperature", "group_size", "largest_group", "hub_bias")),
    "citations": Kind(("temperature", "copying")),
    "infrastructure": Kind(("temperature", "clearance"), without_geometry=False, weighted=False),
    "packing": Kind(("temperature",), without_geometry=False),
    "bipartite": Kind(("temperature", "side_share")),
    "blocks": Kind(
        ("group_size", "largest_group", "mixing", "memberships", "levels", "unevenness"), with_geometry=False
    ),
    "attachment": Kind(("copying", "hub_bias"), with_geometry=False),
    "duplication": Kind(("parent_link",), with_geometry=False, weighted=False),
}
"""The rules that choose edges. The trained model has a class for each, in this order."""
PAIRWISE_KINDS = {
    "flows": Kind(("reach", "decay", "steepness", "dispersion")),
    "correlations": Kind(("reach", "power", "observations", "noise")),
}
"""The rules that give each pair a value, which becomes the weight of its edge."""
ALL_KINDS = KINDS | PAIRWISE_KINDS
SHAPE_SETTINGS = {
    "norm": ("torus", "box", "lattice", "periodic-lattice"),
    "stretch": ("box", "cloud", "clumps", "nested", "sheet", "islands", "lattice", "triangular"),
    "clumps": ("clumps", "nested", "islands", "groups"),
    "leak": ("groups",),
    "spacing": ("islands",),
    "contrast": ("clumps", "nested"),
    "jitter": ("islands", "lattice", "periodic-lattice", "triangular"),
}


def _between(part: Any, name: str, low: float, high: float) -> None:
    value = getattr(part, name)
    require(
        isinstance(value, Real) and low <= float(value) <= high,
        f"{setting(name)} must be from {low:g} to {high:g}, not {value!r}",
    )


def _changed(part: Any) -> dict[str, Any]:
    return {each.name: value for each in fields(part) if (value := getattr(part, each.name)) != each.default}


@dataclass(frozen=True)
class Space:
    """Where the nodes are. Dimension 0 is no geometry at all."""

    dimension: int = 2
    shape: Shape = "torus"
    norm: float = 2.0
    """The p of the L_p norm."""
    stretch: float = described(1.0, "The longest axis over the shortest.")
    clumps: int = described(20, "The number of clumps, islands or groups; if nested, of the inner ones.")
    contrast: float = described(0.7, "The standard deviation of the clumps' log densities.")
    spacing: float = described(10.0, "The usual distance between two islands, in units of their radius.")
    leak: float = described(0.2, "The share of choices that leave the group.")
    jitter: float = described(0.0, "How far nodes stray from a lattice, in units of its spacing.")

    def __post_init__(self) -> None:
        check_count("the dimension", self.dimension, 0, MAX_DIMENSION)
        shapes = get_args(Shape)
        require(self.shape in shapes, f"the space must be one of {', '.join(shapes)}, not {self.shape!r}")
        check_norm(self.norm)
        check_count(setting("clumps"), self.clumps)
        for name, low, high in (
            ("stretch", 1, 1000),
            ("contrast", 0, 3),
            ("jitter", 0, 1),
            ("leak", 0, 1),
            ("spacing", 0, 100),
        ):
            _between(self, name, low, high)
        grouped = self.shape == "groups"
        require(not (grouped and self.dimension), "groups have no geometry, so their dimension is 0")
        for name in _changed(self).keys() - {"dimension"}:
            option = setting(name.replace("shape", "space"))
            require(self.dimension or grouped, f"{option} needs a dimension of 1 or more")
            fitting = SHAPE_SETTINGS.get(name, shapes)
            require(
                self.shape in fitting, f"{setting(name)} applies only to these spaces: {', '.join(fitting)}"
            )


@dataclass(frozen=True)
class Weights:
    """The product of three factors, which by default are all 1."""

    beta: float = math.inf
    sigma: float = described(0.0, "The standard deviation of log-normal weights, in the logarithm.")
    regional: float = described(
        0.0, "The same, for a factor that nodes near each other, or in one group, share."
    )

    def __post_init__(self) -> None:
        check_beta(self.beta)
        _between(self, "sigma", 0, 3)
        _between(self, "regional", 0, 3)


@dataclass(frozen=True)
class Rule:
    """How edges come about. `ALL_KINDS` says which settings each rule takes."""

    name: str
    share: float = 1.0
    """Of the edges, relative to the other rules' shares."""
    temperature: float = 0.0
    assortativity: float = described(1.0, "The power to which the smaller weight of a pair counts.")
    mutual: bool = described(False, "Join two nodes only if both choose each other.")
    power: float = described(1.0, "1 if the distance counts, and 2 if its square does.")
    copying: float = described(0.4, "The share of edges that go to a neighbour's neighbour.")
    hub_bias: float = described(0.5, "From 0 to 1: how much more often hubs act, or are chosen.")
    group_size: float | None = described(
        None, "The mean: by default 4 for teams, twice the mean degree for blocks."
    )
    largest_group: int | None = described(None, "By default ten times the mean size.")
    clearance: float = described(0.0, "From 0 for Gabriel's rule to 1 for the relative neighbourhood's.")
    side_share: float = described(0.5, "The share of nodes that choose among the rest.")
    mixing: float = described(0.2, "The least share of edges that ignore the groups.")
    memberships: float = described(1.0, "The mean number of groups that a node is in.")
    levels: int = described(1, "The levels of groups within groups.")
    unevenness: float = described(0.0, "The standard deviation of the groups' log densities.")
    parent_link: float = described(0.5, "The chance that a copy is joined to its original.")
    reach: int = described(5, "How many others a typical node has within one unit of distance.")
    decay: DecayLaw = described("power", "How counts fall with the distance.")
    steepness: float = described(2.0, "Over the dimension: the exponent of the decay, or its rate.")
    dispersion: float = described(0.1, "A count of mean m has the variance m + this × m².")
    observations: int = described(1000, "How many times the field is seen.")
    noise: float = described(0.2, "The variance of a node's own noise, over that of the field.")

    def __post_init__(self) -> None:
        require(
            self.name in ALL_KINDS, f"the process must be one of {', '.join(ALL_KINDS)}, not {self.name!r}"
        )
        for name in _changed(self).keys() - {"name", "share"}:
            require(name in ALL_KINDS[self.name].settings, f"{setting(name)} does not apply to {self.name}")
        if self.name == "latent":  # Its odds fall exponentially, so long edges stay rare at any temperature.
            _between(self, "temperature", 0, 5)
        else:
            check_temperature(self.temperature)
        for name in ("hub_bias", "clearance", "mixing", "parent_link"):
            _between(self, name, 0, 1)
        limits = (
            ("share", 1e-3, 1e3),
            ("assortativity", 0, 2),
            ("copying", 0, 0.9),
            ("side_share", 0.01, 0.99),
            ("memberships", 0.1, 10),
            ("unevenness", 0, 3),
            ("steepness", 0, 20),
            ("dispersion", 0, 10),
            ("noise", 0, 100),
        )
        for name, low, high in limits:
            _between(self, name, low, high)
        require(
            self.decay in get_args(DecayLaw),
            f"{setting('decay')} must be power or exponential, not {self.decay!r}",
        )
        check_count(setting("reach"), self.reach)
        check_count(setting("observations"), self.observations, 3)
        require(self.power in (1, 2), f"{setting('power')} must be 1 or 2, not {self.power!r}")
        check_count(setting("levels"), self.levels, 1, MOST_GROUP_LEVELS)
        if self.largest_group is not None:
            check_count(setting("largest_group"), self.largest_group, 2, MAX_NODES)
        if self.group_size is not None:
            _between(self, "group_size", 2, self.largest_group or MAX_NODES)


@dataclass(frozen=True)
class Damage:
    """What happens to the network afterwards, in this order."""

    lost: float = described(0.0, "The share of edges that go missing.")
    typed: float = described(
        0.0, "Nodes get one of a few types: the share of pairs of types that rarely keep an edge."
    )
    unwatched: float = described(
        0.0, "The share of nodes, mostly of low degree, between which no edge is recorded."
    )
    added: float = described(0.0, "New edges between random edge ends, as a share of the edges.")
    hubs: float = described(0.0, "New edges from a few nodes to random ones, as a share of the edges.")
    twins: float = described(0.0, "New nodes with an old one's neighbours, as a share of the nodes.")
    subdivided: float = described(0.0, "New nodes in the middle of edges, for each edge.")
    whiskers: float = described(
        0.0, "New nodes in small cliques that hang on one node, as a share of the nodes."
    )
    leaves: float = described(0.0, "New nodes with one edge, as a share of the nodes.")
    fragments: float = described(0.0, "New nodes in tiny components, as a share of the nodes.")
    unseen: float = described(0.0, "The share of nodes that a breadth-first crawl stops short of.")

    def __post_init__(self) -> None:
        limits = {"lost": 0.95, "unwatched": 0.95, "unseen": 0.95, "subdivided": 10, "leaves": 10}
        for each in fields(self):
            _between(self, each.name, 0, limits.get(each.name, 1))


@dataclass(frozen=True)
class Recipe:
    """Everything but the seed. `nodes` and `avg_degree` count before the damage."""

    nodes: int
    avg_degree: float | None
    """None for as many edges as infrastructure gives."""
    rules: tuple[Rule, ...]
    space: Space = field(default_factory=Space)
    weights: Weights = field(default_factory=Weights)
    damage: Damage = field(default_factory=Damage)
    weight_noise: float | None = described(
        None,
        "Gives edges weights that follow their costs: the standard deviation of the noise in their logarithm.",
    )

    def __post_init__(self) -> None:
        check_count("nodes", self.nodes, 3, MAX_NODES)
        require(self.rules, "a recipe needs a rule")
        names, degree = [rule.name for rule in self.rules], self.avg_degree
        if degree is None:
            require(names == ["infrastructure"], "give a mean degree: only infrastructure has one of its own")
        else:
            most = self.nodes - 1.0
            if names == ["bipartite"]:
                most = 2 * self.nodes * self.rules[0].side_share * (1 - self.rules[0].side_share)
            require(degree * self.nodes >= 2, f"a mean degree of {degree:g} gives no edge")
            require(
                degree <= most,
                f"{self.nodes:,} nodes allow a mean degree of at most {most:,.0f}, not {degree:g}",
            )
        kind, dimension = ALL_KINDS[names[0]], self.space.dimension
        require(kind.with_geometry or not dimension, f"{names[0]} has no geometry, so its dimension is 0")
        for name in names:
            require(dimension or ALL_KINDS[name].without_geometry, f"{name} needs a dimension of 1 or more")
        require(kind.with_geometry or self.space == Space(0), f"{names[0]} takes no space")
        require(self.space != Space(0) or not self.weights.regional, f"{setting('regional')} needs a space")
        weighted = any(ALL_KINDS[name].weighted for name in names)
        require(weighted or self.weights == Weights(), f"{names[0]} takes no weights")
        if self.weight_noise is not None:
            _between(self, "weight_noise", 0, 10)
        for rule in self.rules:
            if rule.name in PAIRWISE_KINDS:
                self._check_pairwise(rule)

    def _check_pairwise(self, rule: Rule) -> None:
        require(len(self.rules) == 1, f"{rule.name} cannot be mixed with other rules")
        require(
            self.nodes <= MAX_PAIRWISE_NODES,
            f"{rule.name} visits all pairs, so it takes at most {MAX_PAIRWISE_NODES:,} nodes. "
            f"For a larger weighted graph, give another process {setting('weight_noise')}",
        )
        refused = _changed(self.damage).keys() | _changed(self).keys() & {"weight_noise"}
        if rule.name == "correlations":  # In other norms, no field need have such correlations.
            refused |= _changed(self.space).keys() & {"norm"}
        if refused:
            raise SettingError(f"{setting(min(refused))} does not apply to {rule.name}")
        for name in sorted(_changed(rule).keys() & {"reach", "decay", "steepness", "power"}):
            require(self.dimension, f"{setting(name)} needs a dimension of 1 or more")

    @property
    def process(self) -> str:
        """The first rule."""
        return self.rules[0].name

    @property
    def dimension(self) -> int:
        return self.space.dimension

    def to_dict(self) -> dict[str, Any]:
        """Fit for JSON: infinity is the text "inf". `from_dict` reverses it."""
        rules = [
            {name: getattr(rule, name) for name in ("name", "share", *ALL_KINDS[rule.name].settings)}
            for rule in self.rules
        ]
        parts = {name: stored_fields(getattr(self, name)) for name in ("space", "weights", "damage")}
        size = {"nodes": self.nodes, "avg_degree": self.avg_degree}
        noise = {} if self.weight_noise is None else {"weight_noise": self.weight_noise}
        return {"kind": self.process, "dimension": self.dimension, **size, "rules": rules, **parts, **noise}

    @classmethod
    def from_dict(cls, stored: Mapping[str, Any]) -> "Recipe":
        """The recipe that `to_dict` gave as `stored`."""

        def part(name: str) -> dict[str, Any]:
            return {key: math.inf if value == "inf" else value for key, value in stored[name].items()}

        with refusing("this is not what a recipe's to_dict gives"):
            rules = tuple(Rule(**rule) for rule in stored["rules"])
            parts = Space(**part("space")), Weights(**part("weights")), Damage(**part("damage"))
            return cls(stored["nodes"], stored["avg_degree"], rules, *parts, stored.get("weight_noise"))

    def __str__(self) -> str:
        where = (
            f"dimension {self.dimension}, {self.space.shape}"
            if self.dimension
            else "no geometry" + ", in groups" * (self.space.shape == "groups")
        )
        details = [
            f"{name.replace('_', ' ')} {value:.3g}"
            if isinstance(value, float)
            else f"{name.replace('_', ' ')} {value}"
            for part in (self.space, self.weights, *self.rules, self.damage)
            for name, value in _changed(part).items()
            if name not in ("dimension", "shape", "name")
        ]
        if self.weight_noise is not None:
            details.append(f"weight noise {self.weight_noise:.3g}")
        return (
            f"{' with '.join(rule.name for rule in self.rules).capitalize()} ({', '.join([where, *details])})"
        )
