"""The plots and the page behind `lode report`.

    results                  reads and checks result files
    bars, curves, roofline   draw the plots, in the look that `drawing` sets
    tables, page             write the HTML
    figures, command         tie them together
"""
