"""The words that mark a row as a summary or a setting, in English, Spanish and French."""

from functools import lru_cache

from solitaire_lab.classroom.pooling.reading.cells import PILES, TALLY, mentions, says

# These are nobody's name, so they make a label whatever stands beside them.
STATISTICS = """total totals subtotal average averages avg median deviation std stdev stddev stdevp
    stddevp standdev sdev avedev stderr variance varp quartile percentile interquartile iqr midrange
    geomean skewness kurtosis confidence percent percentage proportion counta countif
    totales promedio promedios mediana desviacion desv desvest varianza cuartil percentil asimetria
    curtosis confianza porcentaje contara
    totaux moyenne moyennes mediane ecart ecartype centile etendue asymetrie pourcentage nbval итого
    всего среднее"""
# These make a label alone, or with small words and those of `_BESIDE`.
LABELS = """played won lost wins losses winner winners loser losers rate tot sum product mean mode
    range spread minimum maximum highest lowest largest smallest greatest most least fewest worst
    overall error skew absent absents expected points possible class classes size year grade period
    periods group set section room seed objective
    jugadas ganadas perdidas jugados ganados perdidos ganador ganadores perdedor perdedores
    victorias tasa suma producto media prom moda rango recorrido amplitud minimo mejor peor ausente
    ausentes clase curso grupo semilla objetivo
    jouees gagnees perdues joues gagnes perdus joue perdu gagnant gagnants perdant perdants
    victoires taux somme produit plus erreur plage niveau classe groupe graine objectif"""
# "Number of students" is a label, but "Number of piles" is none.
HEAD_COUNTS = """games students pupils people count frequency tally number alumnos partidas cuenta
    frecuencia contar recuento conteo eleves parties effectif nombre nb compte"""
ALSO_NAMES = """min max best high low top win ave med mad var maximo maxima minima mayor menor mas
    alto bajo alta baja mini maxi moy meilleur meilleure pire gagne"""
INITIALS = "n av sd se sem cv de dt ee et q1 q2 q3 σ μ"

_MEASURES = f"{PILES} score scores result results value resultado valor nota resultat valeur note"
_BESIDE = f"""{_MEASURES} {TALLY} {ALSO_NAMES} game sample standard common frequent arithmetic sngl
    victoria tipico estandar aritmetica nombre victoire confiance type haut bas petit eleve
    faible"""
_COUNTED = "student pupil game numerical numerico numeros echantillons"


@lru_cache(4096)
def is_label(cell: str) -> bool:
    """Whether it names a summary or a setting, as "Class average" does, and so no student."""
    return (
        mentions(f"{cell} {_closed_up(cell)}", STATISTICS)
        or says(cell, LABELS, _BESIDE)
        or says(cell, HEAD_COUNTS, _COUNTED)
        or (says(cell, ALSO_NAMES, _MEASURES) and mentions(cell, _MEASURES))
    )


def is_also_name(cell: str) -> bool:
    """Whether it could name a student or a summary, as "Max" and "S.D." could."""
    return says(cell, ALSO_NAMES) or _closed_up(cell) in INITIALS.split()


def _closed_up(cell: str) -> str:
    """As "St. dev" is "stdev"."""
    return cell.casefold().replace(".", "").replace(" ", "")
