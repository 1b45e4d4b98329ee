"""Which columns hold money, and roughly what each currency is worth, for a law's thresholds."""

from django.db import models

# How many units make one euro or one dollar, rounded down so that a threshold errs on the low side.
_UNITS = {
    0.3: "BHD KWD OMR",
    0.7: "JOD",
    0.8: "FKP GBP GIP KYD SHP",
    0.9: "CHF",
    1: "BMD BSD EUR PAB USD",
    1.25: "AUD BND CAD SGD",
    1.5: "AWG AZN BAM BGN NZD XCG",
    2: "BBD BZD FJD TOP",
    2.5: "GEL WST XCD",
    3: "AED BYN ILS PEN QAR SAR TMT TND",
    4: "MYR PGK PLN RON",
    5: "BRL LYD",
    7: "BOB CNY DKK GTQ HKD TTD",
    8: "MOP SBD",
    10: "GHS MAD NOK SEK TJS",
    15: "BWP ERN LSL MDL MVR MXN NAD SCR SZL ZAR",
    20: "CUP CZK SLE STN ZMW",
    25: "HNL ZWG",
    30: "SRD THB TWD",
    40: "MRU NIO TRY UAH UYU",
    50: "EGP MKD MUR PHP",
    60: "AFN DOP GMD MZN",
    80: "ALL BTN INR KGS RUB",
    100: "BDT CVE RSD SYP XPF",
    125: "DZD ETB HTG ISK KES NPR VUV",
    150: "DJF JMD JPY",
    200: "GYD LRD VES YER",
    300: "HUF LKR PKR",
    400: "AMD KMF",
    500: "CRC KZT SOS",
    600: "SDG XAF XOF",
    900: "AOA CLP KPW",
    1_250: "ARS IQD KRW NGN RWF",
    2_000: "CDF MMK MWK",
    2_500: "TZS",
    3_000: "BIF MNT",
    4_000: "COP KHR MGA SSP UGX",
    7_000: "GNF PYG",
    12_000: "UZS",
    15_000: "IDR",
    20_000: "LAK",
    25_000: "VND",
    40_000: "IRR",
    90_000: "LBP",
}
UNITS = {code: units for units, codes in _UNITS.items() for code in codes.split()}


def is_amount(column: object) -> bool:
    """Return whether a model's field holds minor units. In the set-up, only amounts are so big."""
    return isinstance(column, models.BigIntegerField) and not column.primary_key


def equivalent(amount: int, currency: str) -> int:
    """Return so many euros or dollars in whole units of a currency. An unknown one is at par."""
    return round(amount * UNITS.get(currency, 1))
