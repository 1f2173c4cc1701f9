# Comparisons, constraints and the learner's own tests. Model-written translation.

result-wrong = `{ $call }` hat `{ $actual }` zurückgegeben, sollte aber `{ $expected }` zurückgeben.
result-wrong-part = Im Ergebnis von `{ $call }` ist `{ $path }` gleich `{ $actual }`, sollte aber `{ $expected }` sein.
result-wrong-type = `{ $call }` hat einen Wert vom Typ `{ $actual }` zurückgegeben, er sollte aber vom Typ `{ $expected }` sein.

input-exhausted =
    { $count ->
        [0] Dieser Test liefert keine Eingabe, aber dein Programm wollte eine Zeile lesen.
        [1] Dieser Test liefert 1 Eingabezeile, aber dein Programm wollte noch eine lesen.
       *[other] Dieser Test liefert { $count } Eingabezeilen, aber dein Programm wollte noch eine lesen.
    }
output-flood = Dein Programm hat viel mehr ausgegeben, als dieser Test aufnehmen kann.
output-empty = Dein Programm hat nichts ausgegeben.
output-wrong-line = Zeile { $line } der Ausgabe ist `{ $actual }`, sollte aber `{ $expected }` sein.
output-too-short = Die Ausgabe endet zu früh. Zeile { $line } sollte `{ $expected }` sein.
output-too-long = Die Ausgabe ist zu lang. Sie sollte vor Zeile { $line } enden: `{ $actual }`.
output-lacks-text = Die Ausgabe sollte `{ $expected }` enthalten.
output-unlike-pattern = Die Ausgabe sollte zum Muster `{ $expected }` passen.

constraint-target =
    { $target ->
        [loop] Schleifen
        [function] Funktionsdefinitionen
        [class] Klassen
        [library] Importe
        [comprehension] Comprehensions
        [recursion] rekursive Funktionen
        [docstring] Docstrings
       *[other] { $code }
    }
constraint-max = Verwende { constraint-target } höchstens { $count }-mal.
constraint-min = Verwende { constraint-target } mindestens { $count }-mal.
constraint-required = Verwende { constraint-target } mindestens einmal.
constraint-required-each = Verwende { $code }.
constraint-forbidden = Verzichte auf { constraint-target }.
constraint-define = Definiere { $code }.
constraint-docstrings = Gib jeder Funktion und Klasse einen Docstring.
constraint-docstrings-on = Schreibe einen Docstring für { $code }.
constraint-only-libraries = Importiere nichts außer { $code }.
constraint-no-libraries = Importiere keine Bibliothek.
constraint-only-builtins = Verwende keine eingebauten Funktionen außer { $code }.
constraint-no-builtins = Verwende keine eingebauten Funktionen.
constraint-syntax-error = Diese Regel lässt sich erst prüfen, wenn der Syntaxfehler behoben ist.
constraint-too-deep = Diese Regel lässt sich nicht prüfen, weil ein Ausdruck zu lang oder zu tief verschachtelt ist. Teile ihn auf.

learner-tests-unassessed = Deine Tests konnten nicht bewertet werden, weil deine Datei außerhalb der Tests einen Fehler hat.
learner-tests-reject-right = Dein assert in Zeile { $line } lehnt eine richtige Funktion ab. Korrigiere es, um die Punkte für gefundene Fehler zu bekommen.
learner-tests-no-call = Dieses assert ruft `{ $function }` nicht auf und zählt deshalb nicht.
learner-tests-no-arguments = Dieses assert wird nie erreicht, oder seine Argumente lassen sich nicht berechnen. Es zählt deshalb nicht.
learner-tests-invalid = `{ $function }` ist für diese Argumente nicht gedacht, deshalb zählt dieses assert nicht.
learner-tests-too-many = Nur die ersten { $count } Aufrufe in asserts zählen.
