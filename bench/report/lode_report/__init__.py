"""The plots and the page behind `lode report`.

    results                  unpacks the runs that lode has read
    bars, curves, roofline   draw the plots, in the look that `drawing` sets
    tables, page             write the HTML
    figures, command         tie them together
"""
