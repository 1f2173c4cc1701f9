# Model-written translation of en/grader.ftl.

fault-cancelled = Vor dem Ende angehalten.
fault-timeout =
    Dein Code lief nach { $seconds ->
        [1] 1 Sekunde
       *[other] { $seconds } Sekunden
    } immer noch und wurde deshalb angehalten.
fault-total-timeout =
    Die Zeit für die ganze Prüfung ({ $seconds ->
        [1] 1 Sekunde
       *[other] { $seconds } Sekunden
    }) lief ab, bevor dieser Test fertig war.
fault-memory = Dein Code brauchte mehr als die erlaubten { $megabytes } MB Speicher.
fault-disk-full = Dein Code hat mehr als die erlaubten { $megabytes } MB in Dateien geschrieben.
fault-exit = Dein Code hat das Programm vorzeitig beendet ({ $summary }).
fault-crash = Dein Code hat Python selbst zum Absturz gebracht.
fault-code-too-large = Dein Code ist größer als { $megabytes } MB und damit zu groß zum Ausführen.
output-truncated = [Ausgabe gekürzt: Es war zu viel zum Anzeigen.]
assert-unequal = { $note }`{ $call }` ergab `{ $actual }`, erwartet war aber `{ $expected }`.
assert-compared = { $note }`{ $source }` ist falsch: Die linke Seite war `{ $left }`, die rechte `{ $right }`.
assert-false = `{ $source }` ist falsch.
suite-learner-skip = Dein Code hat diesen Test übersprungen; das zählt als nicht bestanden.
suite-case-missing = Mit deinem Code wurde dieser Test nicht ausgeführt.
