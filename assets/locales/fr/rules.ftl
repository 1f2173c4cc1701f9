# Comparisons, constraints and the learner's own tests. Model-written translation.

result-wrong = `{ $call }` a renvoyé `{ $actual }`, mais devrait renvoyer `{ $expected }`.
result-wrong-part = Dans le résultat de `{ $call }`, `{ $path }` vaut `{ $actual }`, mais devrait valoir `{ $expected }`.
result-wrong-type = `{ $call }` a renvoyé une valeur de type `{ $actual }`, alors qu’elle devrait être de type `{ $expected }`.

input-exhausted =
    { $count ->
        [0] Ce test ne fournit aucune entrée, mais ton programme a demandé une ligne.
        [1] Ce test fournit 1 ligne d’entrée, mais ton programme en a demandé une autre.
       *[other] Ce test fournit { $count } lignes d’entrée, mais ton programme en a demandé une autre.
    }
output-flood = Ton programme a affiché bien plus que ce test ne peut recevoir.
output-empty = Ton programme n’a rien affiché.
output-wrong-line = La ligne { $line } de la sortie est `{ $actual }`, mais devrait être `{ $expected }`.
output-too-short = La sortie s’arrête trop tôt. La ligne { $line } devrait être `{ $expected }`.
output-too-long = La sortie est trop longue. Elle devrait s’arrêter avant la ligne { $line }, `{ $actual }`.
output-lacks-text = La sortie devrait contenir `{ $expected }`.
output-unlike-pattern = La sortie devrait correspondre au motif `{ $expected }`.

constraint-target =
    { $target ->
        [loop] boucles
        [function] définitions de fonctions
        [class] classes
        [library] modules importés
        [comprehension] compréhensions
        [recursion] fonctions récursives
        [docstring] docstrings
       *[other] { $code }
    }
constraint-max = Utilisation de { constraint-target } : au plus { $count }.
constraint-min = Utilisation de { constraint-target } : au moins { $count }.
constraint-required = Utilisation de { constraint-target } : au moins une fois.
constraint-required-each = Utilise { $code }.
constraint-forbidden = N’utilise pas de { constraint-target }.
constraint-define = Définis { $code }.
constraint-docstrings = Donne une docstring à chaque fonction et à chaque classe.
constraint-docstrings-on = Écris une docstring pour { $code }.
constraint-only-libraries = N’importe aucune bibliothèque sauf { $code }.
constraint-no-libraries = N’importe aucune bibliothèque.
constraint-only-builtins = N’utilise aucune fonction native sauf { $code }.
constraint-no-builtins = N’utilise aucune fonction native.
constraint-syntax-error = Cette règle ne peut pas être vérifiée tant que l’erreur de syntaxe n’est pas corrigée.
constraint-too-deep = Cette règle ne peut pas être vérifiée, car une expression est trop longue ou trop imbriquée. Découpe-la.

learner-tests-unassessed = Tes tests n’ont pas pu être évalués, car ton fichier contient une erreur en dehors de ceux-ci.
learner-tests-reject-right = Ton assert de la ligne { $line } rejette une fonction correcte. Corrige-le pour gagner les points de détection des bugs.
learner-tests-no-call = Cet assert n’appelle pas `{ $function }`, il ne compte donc pas.
learner-tests-no-arguments = Cet assert n’est jamais atteint, ou ses arguments ne peuvent pas être calculés : il ne compte donc pas.
learner-tests-invalid = `{ $function }` n’est pas prévue pour ces arguments, cet assert ne compte donc pas.
learner-tests-too-many = Seuls les { $count } premiers appels dans les assert comptent.
