# Model-written translation of en/grader.ftl.

fault-cancelled = Arrêté avant la fin.
fault-timeout =
    Ton code tournait encore après { $seconds ->
        [one] { $seconds } seconde
       *[other] { $seconds } secondes
    } ; il a donc été arrêté.
fault-total-timeout =
    Le temps prévu pour toute la vérification ({ $seconds ->
        [one] { $seconds } seconde
       *[other] { $seconds } secondes
    }) s’est écoulé avant la fin de ce test.
fault-memory = Ton code a demandé plus que les { $megabytes } Mo de mémoire autorisés.
fault-disk-full = Ton code a écrit plus que les { $megabytes } Mo qu’il peut garder dans des fichiers.
fault-exit = Ton code a mis fin au programme trop tôt ({ $summary }).
fault-crash = Ton code a fait planter Python lui-même.
fault-code-too-large = Ton code dépasse { $megabytes } Mo : il est trop gros pour être exécuté.
output-truncated = [Sortie tronquée : il y avait trop à afficher.]
assert-unequal = { $note }`{ $call }` a donné `{ $actual }`, mais on attendait `{ $expected }`.
assert-compared = { $note }`{ $source }` est faux : le côté gauche valait `{ $left }` et le côté droit `{ $right }`.
assert-false = `{ $source }` est faux.
suite-learner-skip = Ton code a sauté ce test, ce qui compte comme un échec.
suite-case-missing = Avec ton code, ce test n’a pas été exécuté.
