"""The plots and the page of `lode report`. Each line uses only those above it.

    estimate, results, standings    figures with intervals; the runs and the verdict, from lode
    words, drawing                  wording; the look of a plot
    bars, curves, scaling, roofline, soak       the plots of one run
    ratios, overlays                the plots of several
    markup, tables, opening, why    parts of the page
    page, figures, command          tie them together
"""
