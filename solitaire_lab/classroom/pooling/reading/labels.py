"""The words that mark a row as a summary or a setting, in English, Spanish and French."""

from functools import lru_cache

from solitaire_lab.classroom.pooling.reading.cells import PILES, TALLY, mentions, says

# These are nobody's name, so they make a label whatever stands beside them.
STATISTICS = """total totals subtotal average averages avg median deviation std stdev stddev stdevp
    stderr variance quartile percentile interquartile iqr skewness kurtosis counta countif
    totales promedio promedios mediana desviacion desv desvest varianza cuartil percentil asimetria
    curtosis totaux moyenne moyennes mediane ecart ecartype centile etendue asymetrie
    итого всего среднее"""
# These make a label alone, or with small words and those of `_BESIDE`.
LABELS = """played won lost wins losses winner winners loser losers rate tot sum mean mode range
    spread minimum maximum highest lowest largest smallest greatest most least fewest worst error
    skew absent absents expected points possible class classes size year grade period periods group
    set section room seed objective
    jugadas ganadas perdidas jugados ganados perdidos ganador ganadores perdedor perdedores
    victorias tasa suma media prom moda rango recorrido amplitud minimo mejor peor ausente ausentes
    clase curso grupo semilla objetivo
    jouees gagnees perdues joues gagnes perdus joue perdu gagnant gagnants perdant perdants
    victoires taux somme plus pire erreur plage classe groupe graine objectif"""
# "Number of students" is a label, but "Number of piles" is none.
HEAD_COUNTS = f"{TALLY} number nombre nb cuenta contar recuento conteo compte"
ALSO_NAMES = """min max best high low top win ave med var maximo maxima minima mayor menor mas alto
    bajo alta baja mini maxi moy meilleur meilleure gagne"""
INITIALS = "n av sd se sem cv de dt ee et q1 q2 q3 σ μ"

_MEASURES = f"{PILES} score scores result results value resultado valor resultat valeur"
_BESIDE = f"""{_MEASURES} {TALLY} {ALSO_NAMES} game sample standard common frequent arithmetic
    victoria tipico estandar aritmetica nombre victoire type haut bas petit eleve faible"""


@lru_cache(4096)
def is_label(cell: str) -> bool:
    """Whether it names a summary or a setting, as "Class average" does, and so no student."""
    return (
        mentions(f"{cell} {_closed_up(cell)}", STATISTICS)
        or says(cell, LABELS, _BESIDE)
        or says(cell, HEAD_COUNTS)
        or (says(cell, ALSO_NAMES, _MEASURES) and mentions(cell, _MEASURES))
    )


def is_also_name(cell: str) -> bool:
    """Whether it could name a student or a summary, as "Max" and "S.D." could."""
    return says(cell, ALSO_NAMES) or _closed_up(cell) in INITIALS.split()


def _closed_up(cell: str) -> str:
    """As "St. dev" is "stdev"."""
    return cell.casefold().replace(".", "").replace(" ", "")
