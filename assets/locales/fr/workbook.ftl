# Model-written.

workbook-contents = Sommaire et mon travail
workbook-summary = Résolus : { $solved } sur { $total } · { $percent } %
workbook-solved = Résolu
workbook-partial = { $percent } %
workbook-unchecked = Pas encore vérifié
workbook-practice = Entraînement
workbook-locked = Verrouillé
workbook-requires = Résous d’abord : { $titles }

workbook-name = Ton nom
workbook-download = Télécharger mon travail
workbook-open = Ouvrir un travail enregistré
workbook-opened = Ton travail enregistré est ouvert. Là où tu avais un autre code, l’exercice te laisse choisir.
workbook-opened-on-platform = Ton travail enregistré est ouvert. Vérifie chaque exercice pour enregistrer son score.
workbook-not-work = Ce fichier ne vient pas de « Télécharger mon travail ». Rien n’a été modifié.
workbook-newer = Ce fichier vient d’une version plus récente de cette page. Rien n’a été modifié.
workbook-damaged = Ce fichier est endommagé. Télécharge à nouveau ton travail. Rien n’a été modifié.
workbook-other = Ce fichier vient d’un autre cahier, « { $name } ». Rien n’a été modifié.

workbook-no-platform = Ton score n’est pas enregistré. Ouvre cette page depuis ton cours.
workbook-review = Ton cours a ouvert cette page en consultation : les modifications ne sont pas enregistrées.
workbook-not-resumed = Ton travail précédent n’a pas pu être lu depuis ton cours. Ta prochaine vérification l’y remplacera.
workbook-not-saved = Ton cours n’a pas enregistré ton dernier score ni ton travail. Vérifie à nouveau et télécharge ton travail par sécurité.
workbook-too-long = Ton score est enregistré, mais ton cours n’a pas de place pour le code de : { $titles }. Télécharge ton travail pour le garder.
