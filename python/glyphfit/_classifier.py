"""Learning classes of glyphs."""

import json
import numbers
from collections.abc import Sequence
from ctypes import byref, pointer
from dataclasses import dataclass
from typing import Any

import numpy as np
from sklearn.base import (
    BaseEstimator,
    ClassifierMixin,
    ClassNamePrefixFeaturesOutMixin,
    TransformerMixin,
)
from sklearn.utils import check_consistent_length, column_or_1d
from sklearn.utils.multiclass import check_classification_targets, unique_labels
from sklearn.utils.validation import check_is_fitted

from ._calls import Path, Runner, Stored, choice, positive, warn
from ._glyphs import (
    GLYPH_SHAPE,
    Array,
    Glyphs,
    ImageSet,
    address,
    copy_pixels,
    forget_features,
    glyphs_of,
    ink_number,
    is_path,
    matrices_of,
    stacks_of,
    typed_labels,
)
from ._library import lib
from ._structs import (
    DESCRIPTOR_SIZE,
    NONE,
    ClassifyOptions,
    Match,
    SourceOptions,
    TeachOptions,
    TrainOptions,
)
from ._transcripts import transcripts_of

KERNELS = (None, "invariant", "gaussian", "online")
ROTATIONS = ("upright", "any")


class Model(Stored):
    kind = "model"

    def labels(self) -> list[str]:
        return [lib.gfit_model_label(self, c).decode() for c in range(lib.gfit_model_classes(self))]


def model_of(given: "GlyphClassifier | Path") -> Model:
    if isinstance(given, GlyphClassifier):
        check_is_fitted(given)
        return given.model_
    return Model.load(given)


@dataclass(frozen=True)
class Explanation:
    """How one class explains an image. `transform` is [a t], from `glyph` to `example`."""

    label: Any
    probability: float
    log_latent: float
    log_transform: float
    transform: Array
    glyph: Array
    aligned: Array
    example: Array


def _spellings(classes: Array) -> list[str]:
    """The labels as a model holds them, in which 7.0 is 7."""
    texts = [label.decode() if isinstance(label, bytes) else str(label) for label in classes]
    blanks = np.zeros((len(texts), 1, 1), np.uint8)
    spelled = [str(text) for text in Glyphs().add([blanks], "light", Runner(1), texts).labels()]
    for label in set(spelled) if len(set(spelled)) < len(spelled) else ():
        if len(twins := [text for text, s in zip(texts, spelled) if s == label]) > 1:
            raise ValueError(f"the labels {twins} would be one class; give them distinct names")
    return spelled


class GlyphClassifier(
    ClassNamePrefixFeaturesOutMixin,  # type: ignore[misc]
    ClassifierMixin,  # type: ignore[misc]
    TransformerMixin,  # type: ignore[misc]
    BaseEstimator,  # type: ignore[misc]
):
    """Classifies images of glyphs, from as little as one example of each class.

    X is an array of shape (n, height, width) or (n, height * width), a list of images of any
    sizes, or the path of any DATA. Its values may have any type and range.

    Parameters
    ----------
    per_class, pick, templates, latent, kernel, bandwidth, rotation, ink
        As the flags of `glyphfit train`.
    borrow : path or fitted GlyphClassifier
        Lends its transforms. Give a path to an estimator that will be cloned.
    unlabelled : bool
        Whether `fit` takes a label of -1 or None for an image of unknown class.
    scoring : "factored", "transform" or "latent"
        What classes are ranked by, as `--score`.
    image_shape : (height, width)
        Of flat rows that are not square images.
    n_jobs : int
        Threads; None is one a core. It never changes a result.
    random_state : int or RandomState
        None is the command line's seed, so results always repeat.
    verbose : bool
        Whether to show progress on standard error.

    Attributes
    ----------
    classes_ : the labels, sorted, in the type that they were given in.
    templates_ : the mean of each class's congealed glyphs.
    manifest_ : how the model was made, as `glyphfit info` shows.
    """

    def __init__(
        self,
        *,
        per_class: int | None = None,
        pick: str = "random",
        templates: int | None = None,
        latent: str = "examples",
        kernel: str = "invariant",
        bandwidth: float | None = None,
        rotation: str = "upright",
        borrow: "GlyphClassifier | Path | None" = None,
        unlabelled: bool = False,
        scoring: str = "factored",
        ink: str = "auto",
        image_shape: tuple[int, int] | None = None,
        n_jobs: int | None = None,
        random_state: Any = None,
        verbose: bool = False,
    ) -> None:
        self.per_class = per_class
        self.pick = pick
        self.templates = templates
        self.latent = latent
        self.kernel = kernel
        self.bandwidth = bandwidth
        self.rotation = rotation
        self.borrow = borrow
        self.unlabelled = unlabelled
        self.scoring = scoring
        self.ink = ink
        self.image_shape = image_shape
        self.n_jobs = n_jobs
        self.random_state = random_state
        self.verbose = verbose

    def _train_options(self) -> TrainOptions:
        lender = None if self.borrow is None else model_of(self.borrow)
        options = TrainOptions(
            per_class=positive("per_class", self.per_class),
            pick=choice("pick", self.pick, ("random", "first", "representative")),
            latent=choice("latent", self.latent, ("examples", "congealed")),
            kernel=choice("kernel", self.kernel, KERNELS),
            bandwidth=positive("bandwidth", self.bandwidth, numbers.Real),
            templates=positive("templates", self.templates),
            rotation=choice("rotation", self.rotation, ROTATIONS),
            borrow=lender and lender.pointer,
        )
        options.lender = lender
        return options

    def _adopt(self, model: Model, classes: Array) -> "GlyphClassifier":
        column = {text: c for c, text in enumerate(_spellings(classes))}
        self._columns = np.array([column[text] for text in _spellings(np.array(model.labels()))])
        self.model_, self.classes_, self._n_features_out = model, classes, DESCRIPTOR_SIZE
        self.manifest_ = json.loads(lib.gfit_model_manifest(model))
        self.templates_ = np.zeros((len(classes), *GLYPH_SHAPE), np.uint8)
        for c, place in enumerate(self._columns):
            self.templates_[place] = copy_pixels(lib.gfit_model_template(model, c))
        return self

    def _examples(
        self, X: ImageSet, y: Any, reset: bool, run: Runner
    ) -> tuple[Glyphs, Glyphs | None, Array]:
        """The glyphs with labels, those without, and the classes."""
        if is_path(X):
            if y is not None:
                raise ValueError("a path brings its own labels; use load_data to give others")
            glyphs = Glyphs().read(X, SourceOptions(ink=ink_number(self.ink)), run)
            if reset:
                forget_features(self)
            return glyphs, None, np.unique(typed_labels(list(filter(None, glyphs.labels()))))
        if y is None:
            raise ValueError("GlyphClassifier requires y to be passed, but the target y is None")
        stacks, y = stacks_of(X, self, reset), column_or_1d(y, warn=True)
        check_consistent_length(range(sum(map(len, stacks))), y)
        known = np.array([not self.unlabelled or label not in (-1, "-1", None) for label in y])
        labels = np.array(y[known].tolist()) if self.unlabelled and y.dtype == object else y[known]
        check_classification_targets(labels)
        classes, ranks = np.unique(labels, return_inverse=True)
        texts = np.array(_spellings(classes), object)[ranks].tolist()
        if known.all():
            return Glyphs().add(stacks, self.ink, run, texts), None, classes
        everything, glyphs, others = Glyphs().add(stacks, self.ink, run), Glyphs(), Glyphs()
        for position, text in zip(np.flatnonzero(known), texts):
            glyphs.append(everything[position], text)
        for position in np.flatnonzero(~known):
            others.append(everything[position], None)
        return glyphs, others, classes

    def fit(self, X: ImageSet, y: Any = None) -> "GlyphClassifier":
        run, options, model = Runner.of(self), self._train_options(), Model()
        glyphs, others, classes = self._examples(X, y, True, run)
        options.unlabelled = None if others is None else others.pointer
        run(lib.gfit_train, glyphs, byref(options), run, model.out)
        return self._adopt(model, classes)

    def partial_fit(self, X: ImageSet, y: Any = None, classes: Any = None) -> "GlyphClassifier":
        """Adds examples, of old classes or new. `classes` may name some that are yet to come."""
        if hasattr(self, "model_"):
            run, model = Runner.of(self), Model()
            glyphs, others, new = self._examples(X, y, False, run)
            if others is not None:
                raise ValueError("only fit learns from unlabelled images")
            run(lib.gfit_model_add, self.model_, glyphs, run, model.out)
            self._adopt(model, self._joined(new))
        else:
            self.fit(X, y)
        return self if classes is None else self._adopt(self.model_, self._joined(classes))

    def _joined(self, classes: Any) -> Array:
        """With the present classes. Numbers become text if they meet any."""
        both = np.concatenate([self.classes_, classes])
        joined: Array = unique_labels(both).astype(both.dtype)
        return joined

    def teach(
        self, pictures: Sequence[Any], texts: Sequence[Any], *, tokens: bool = False
    ) -> "GlyphClassifier":
        """Learns from uncut pictures, which are paths or images, on top of all that it knows.

        A picture of a line has its text, in which each character is a label, or with `tokens` each
        word. A sheet with a row for each symbol has a list of the rows' labels.
        """
        run, model, options = Runner.of(self), Model(), TeachOptions()
        if hasattr(self, "model_"):
            options.model = self.model_.pointer
        else:
            options.train = pointer(self._train_options())
        transcripts = transcripts_of(pictures, texts, self.ink, tokens)
        run(lib.gfit_teach, transcripts, byref(options), run, model.out)
        return self._adopt(model, np.unique(typed_labels(model.labels())))

    def _classify_options(self, top: int) -> ClassifyOptions:
        score = choice("scoring", self.scoring, ("factored", "transform", "latent"))
        return ClassifyOptions(score=score, top=top)

    def _recognise(self, X: ImageSet, every_class: bool = False) -> tuple[Array, Array]:
        """A row of matches for each image, and its familiarity."""
        check_is_fitted(self)
        run, top = Runner.of(self), len(self._columns) if every_class else 1
        glyphs, options = glyphs_of(X, run, self), byref(self._classify_options(top))
        matches, familiarity = np.empty((len(glyphs), top), Match), np.empty(len(glyphs))
        outputs = address(matches), address(familiarity)
        run(lib.gfit_recognise, self.model_, glyphs, options, run, *outputs)
        if blank := np.count_nonzero(matches["class_index"][:, 0] == NONE):
            warn(f"{blank} of the images hold no ink, so every class is as likely for them")
        return matches, familiarity

    def predict(self, X: ImageSet) -> Array:
        """An image with no ink gets the first class, and a warning."""
        best = self._recognise(X)[0]["class_index"][:, 0]
        columns = np.zeros(len(best), int)
        columns[best != NONE] = self._columns[best[best != NONE]]
        labels: Array = self.classes_[columns]
        return labels

    def predict_proba(self, X: ImageSet) -> Array:
        matches = self._recognise(X, every_class=True)[0]
        inked = matches["class_index"][:, 0] != NONE
        probabilities = np.zeros((len(matches), len(self.classes_)))
        probabilities[~inked] = 1 / len(self.classes_)
        columns = self._columns[matches["class_index"][inked]]
        probabilities[np.flatnonzero(inked)[:, None], columns] = matches["probability"][inked]
        return probabilities

    def score_samples(self, X: ImageSet) -> Array:
        """Familiarity: the share of the likeliest class that would match worse. 0 with no ink."""
        familiarity: Array = np.nan_to_num(self._recognise(X)[1])
        return familiarity

    def predict_angle(self, X: ImageSet) -> Array:
        """How far each image is turned from its best example, counterclockwise, in degrees."""
        matches = self._recognise(X)[0][:, 0]
        turns = [lib.gfit_affine_angle(t.tobytes()) for t in matches["transform"]]
        return np.where(matches["class_index"] == NONE, np.nan, turns)

    def transform(self, X: ImageSet) -> Array:
        """Each image's descriptor, of 512 numbers, for any method that works on vectors."""
        check_is_fitted(self)
        glyphs = glyphs_of(X, Runner.of(self), self)
        descriptors = np.empty((len(glyphs), DESCRIPTOR_SIZE), np.float32)
        for position, descriptor in enumerate(descriptors):
            lib.gfit_describe(glyphs[position].pixels, address(descriptor))
        return descriptors.astype(float)

    def explain(self, image: Any, top: int = 3) -> list[Explanation]:
        """The likeliest classes of one image, best first; none if it has no ink."""
        check_is_fitted(self)
        run, options = Runner.of(self), self._classify_options(positive("top", top))
        options.align_all = True
        glyphs, matches = glyphs_of([image], run, self), (Match * top)()
        run(lib.gfit_explain, self.model_, glyphs, 0, byref(options), run, matches)
        return [self._explanation(glyphs, m) for m in matches if m.class_index != NONE]

    def _explanation(self, glyphs: Glyphs, match: Match) -> Explanation:
        aligned, column = np.empty(GLYPH_SHAPE, np.uint8), self._columns[match.class_index]
        lib.gfit_warp(glyphs[0].pixels, byref(match.transform), address(aligned))
        example = self.templates_[column]
        if match.example != NONE:
            example = copy_pixels(
                lib.gfit_model_example(self.model_, match.class_index, match.example)
            )
        return Explanation(
            self.classes_[column],
            match.probability,
            match.log_latent,
            match.log_transform,
            matrices_of(np.frombuffer(match.transform)[None])[0],
            glyphs.pixels()[0],
            aligned,
            example,
        )

    def save(self, path: Path) -> None:
        """Writes a model file, as the command line does."""
        model_of(self).save(path)

    @classmethod
    def load(cls, path: Path, **parameters: Any) -> "GlyphClassifier":
        """Opens a model file or "builtin:digits". Its labels are integers if all of them are."""
        model = Model.load(path)
        manifest = json.loads(lib.gfit_model_manifest(model))
        recipe = {name: manifest[name] for name in cls().get_params() if name in manifest}
        return cls(**recipe | parameters)._adopt(model, np.unique(typed_labels(model.labels())))

    # scikit-learn's checks ask for a good score on points of a plane, which are no images.
    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.classifier_tags.poor_score = tags.input_tags.three_d_array = True
        return tags

    def _more_tags(self) -> dict[str, Any]:
        return {"poor_score": True}
