"""The verdict, the plots and the page behind `lode report`. Each line uses only those above it.

    estimate, results, words        figures with intervals; the runs that lode has read; wording
    matching, bounds                the cases that runs share; what holds a case back
    standings, split, verdict       which run is faster, why, and both in sentences
    drawing                         the look of a plot
    bars, curves, scaling, roofline the plots of one run
    ratios, overlays                the plots of several
    markup, tables, opening, why    parts of the page
    page, figures, command          tie them together
"""
