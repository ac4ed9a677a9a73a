"""An analysis in words: a short summary, and a paragraph for a paper's methods."""

from collections.abc import Iterator
from pathlib import Path

from .. import __version__
from ..core.checks import InputError
from ..core.words import counted, listed, worded
from ..experiment.replicates import noise_ranges, threshold_for
from ..methods import method_named
from .run import Analysis
from .settings import SHIPPED_SETS

_SCALING = {
    "log2": "Values were taken as log2.",
    "log10": "Base-10 logarithms were converted to log2.",
    "ln": "Natural logarithms were converted to log2.",
    "ratio": "Values were log2-transformed, with zeros treated as missing.",
    "tpm": "Abundances were transformed to log2(value + 1).",
    "counts": "Counts were scaled by the median of ratios (Anders and Huber 2010), genes with a mean scaled "
    "count below {min_count:g} at every time were removed, and the rest were transformed to log2(count + 1).",
}


def noise_sentence(analysis: Analysis) -> str:
    """What the replicates say about ε, where that alone chooses the genes."""
    if analysis.stacked.tested or analysis.stacked.listed is not None:
        return ""
    try:
        ranges, epsilon = (
            noise_ranges(analysis.experiment, analysis.settings.condition),
            analysis.clustering.data.epsilon,
        )
    except InputError:
        return ""
    suggested = threshold_for(ranges)
    advice = f"The replicates suggest ε = {suggested:g}, which noise alone reaches in at most 5% of genes"
    if epsilon == suggested:
        return f"{advice}."
    return f"{advice}. At the ε = {epsilon:g} used here, that share is {(ranges >= epsilon).mean():.0%}."


def summary(analysis: Analysis, most: int = 5) -> str:
    lines = [*analysis.notes, f"Read {analysis.experiment!r}", "", analysis.headline]
    clusters = analysis.clustering.summary
    width = max(map(len, clusters.index[:most]), default=0)
    sizes = analysis.comparison.sizes if analysis.comparison else clusters[["size"]]
    for name, row in clusters.head(most).iterrows():
        size = " / ".join(f"{counted(count, 'gene'):>11}" for count in sizes.loc[name])
        doubt = "" if row.get("significant", True) else " (not significant)"
        lines.append(f"  {name:{width}}  {size}  {row['shape']}{doubt}")
    if len(clusters) > most:
        lines.append(f"  and {len(clusters) - most:,} more")
    for name, result in analysis.results.items():
        if result.has_families and len(own := result.unassigned):
            where = f" in {name}" if analysis.comparison else ""
            lines.append(f"In no pattern{where}, strongest first: {listed(own.index, 5)}.")
    if noise := noise_sentence(analysis):
        lines.append(noise)
    if comparison := analysis.comparison:
        lines += map(comparison.verdict, comparison.conditions[1:])
    lines += (enrichment_sentence(analysis, name) for name in analysis.enrichment)
    return "\n".join(lines)


def enrichment_sentence(analysis: Analysis, condition: str) -> str:
    table, q = analysis.enrichment[condition], analysis.settings.q
    where = f" in {condition}" if analysis.comparison else ""
    count = table.loc[table["q"] <= q, "cluster"].nunique()
    return f"Clusters enriched for a gene set{where} (q ≤ {q:g}): {count:,}. {table.attrs['summary']}"


def methods_paragraph(analysis: Analysis) -> str:
    """Only what this run did."""
    return " ".join(_methods_sentences(analysis))


def _methods_sentences(analysis: Analysis) -> Iterator[str]:
    settings, experiment, result = analysis.settings, analysis.experiment, analysis.clustering
    actions = set(experiment.account["action"])
    yield f"Time courses were analysed with shorttime {__version__}. The data were {experiment.headline}"
    if settings.condition is not None:
        yield f"Only the condition {settings.condition} was clustered."
    yield _SCALING[experiment.scale].format(min_count=experiment.min_count)
    if "merged" in actions:
        yield "Rows with the same gene name were merged by their median."
    if experiment.baseline:
        yield "The values were taken as ratios to an untreated baseline at time 0."
    if "interpolated" in actions:
        yield "Missing values between measured times were interpolated linearly."
    courses = result.data.courses
    if courses.errors is not None:
        yield (
            "Each gene was fitted by a linear model with a mean for each time, with variances moderated as in"
        )
        yield "Smyth (2004) and noisy samples weighted down."
    elif any(map(experiment.has_replicates, analysis.results)):
        yield "Replicates were averaged on the log2 scale."
    if courses.tested:
        yield (
            f"A gene was taken to respond if an F test over the times gave q ≤ {settings.q:g} "
            "(Benjamini-Hochberg)."
        )
    elif courses.listed is not None and not courses.listed.all():
        yield "Only the genes of a given list were clustered."
    if not result.data.complete.all():
        yield (
            f"Genes with {'fewer than half of the times' if result.has_families else 'a missing time'} were "
            "not clustered."
        )
    own, method = worded(result.settings | {"epsilon": None, "q": None}), method_named(settings.method)
    yield f"Profiles with a range of at least {result.data.epsilon:g} log2 units were clustered with"
    yield f"{method.sentence} ({own}), giving {result.found}."
    if comparison := analysis.comparison:
        reference, *others = comparison.conditions
        yield f"The profiles of all conditions were clustered together, with {reference} as the reference."
        if any(map(comparison.tested, others)):
            yield (
                "A gene was taken to move if its cluster differed and so did its shape, by a moderated F test"
            )
            yield "of the interaction of condition and time with variances shrunk as in Smyth (2004)."
        if not all(map(comparison.tested, others)):
            yield (
                "Without replicates, the numbers of genes going either way between two clusters were compared"
            )
            yield "by a sign test."
    if analysis.confidence is not None:
        yield (
            f"A gene's confidence is the share of {settings.resamples} bootstrap resamples of the replicates"
        )
        yield "in which it stayed in its cluster."
    if analysis.sets is not None:
        source = (
            f"the sets in {Path(sets).name}" if isinstance(sets := settings.gene_sets, str) else "gene sets"
        )
        source = "yeast GO processes (May 2022)" if sets == SHIPPED_SETS else source
        against = "all completely measured" if settings.background == "measured" else "the filtered"
        yield f"Enrichment for {source} was tested by the one-sided Fisher test against {against} genes."
    if analysis.sets is not None or comparison:
        yield (
            f"P-values were corrected by the Benjamini-Hochberg method, and q ≤ {settings.q:g} was called "
            "significant."
        )
