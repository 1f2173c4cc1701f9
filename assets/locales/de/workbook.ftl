# Model-written.

workbook-contents = Inhalt und meine Arbeit
workbook-summary = { $solved } von { $total } gelöst · { $percent } %
workbook-solved = Gelöst
workbook-partial = { $percent } %
workbook-unchecked = Noch nicht geprüft
workbook-practice = Zum Üben
workbook-locked = Gesperrt
workbook-requires = Löse zuerst: { $titles }

workbook-name = Dein Name
workbook-download = Meine Arbeit herunterladen
workbook-open = Gespeicherte Arbeit öffnen
workbook-opened = Deine gespeicherte Arbeit ist geöffnet. Wo du anderen Code hattest, kannst du in der Aufgabe wählen.
workbook-opened-on-platform = Deine gespeicherte Arbeit ist geöffnet. Prüfe jede Aufgabe, damit ihr Ergebnis zählt.
workbook-not-work = Diese Datei stammt nicht von „Meine Arbeit herunterladen“. Nichts wurde geändert.
workbook-newer = Diese Datei stammt von einer neueren Version dieser Seite. Nichts wurde geändert.
workbook-damaged = Diese Datei ist beschädigt. Lade deine Arbeit noch einmal herunter. Nichts wurde geändert.
workbook-other = Diese Datei gehört zu einem anderen Arbeitsheft, „{ $name }“. Nichts wurde geändert.

workbook-no-platform = Dein Ergebnis wird nicht gespeichert. Öffne diese Seite aus deinem Kurs.
workbook-review = Dein Kurs hat diese Seite nur zur Ansicht geöffnet. Änderungen werden nicht gespeichert.
workbook-not-resumed = Deine frühere Arbeit ließ sich nicht aus dem Kurs lesen. Deine nächste Prüfung ersetzt sie dort.
workbook-not-saved = Dein Kurs hat dein letztes Ergebnis und deine Arbeit nicht gespeichert. Prüfe noch einmal und lade deine Arbeit zur Sicherheit herunter.
workbook-too-long = Dein Ergebnis ist gespeichert, aber im Kurs ist kein Platz für den Code von: { $titles }. Lade deine Arbeit herunter, um ihn zu behalten.
