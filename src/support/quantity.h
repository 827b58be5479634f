/* Times, rates and sizes as people read them: three significant digits and a unit. */
#ifndef SUPPORT_QUANTITY_H
#define SUPPORT_QUANTITY_H

struct quantity {
    char text[32];
};

/* Without an exponent, and followed by both texts. */
struct quantity format_number(double value, const char *before_unit, const char *unit);

/* Such as "1.23 ms", "45.6 Gcell/s" for the unit "cell/s", and "48 KiB". */
struct quantity format_seconds(double seconds);
struct quantity format_rate(double rate, const char *unit);
struct quantity format_bytes(double bytes);

#endif
