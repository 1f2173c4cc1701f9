# Model-written.

workbook-contents = Índice y mi trabajo
workbook-summary = Resueltos: { $solved } de { $total } · { $percent } %
workbook-solved = Resuelto
workbook-partial = { $percent } %
workbook-unchecked = Sin comprobar
workbook-practice = Práctica
workbook-locked = Bloqueado
workbook-requires = Resuelve primero: { $titles }

workbook-name = Tu nombre
workbook-download = Descargar mi trabajo
workbook-open = Abrir trabajo guardado
workbook-opened = Tu trabajo guardado está abierto. Donde tenías otro código, el ejercicio te deja elegir.
workbook-opened-on-platform = Tu trabajo guardado está abierto. Comprueba cada ejercicio para registrar su puntuación.
workbook-not-work = Ese archivo no viene de «Descargar mi trabajo». No se ha cambiado nada.
workbook-newer = Ese archivo es de una versión más reciente de esta página. No se ha cambiado nada.
workbook-damaged = Ese archivo está dañado. Descarga tu trabajo otra vez. No se ha cambiado nada.
workbook-other = Ese archivo es de otro cuaderno, «{ $name }». No se ha cambiado nada.

workbook-no-platform = Tu puntuación no se está registrando. Abre esta página desde tu curso.
workbook-review = Tu curso abrió esta página para revisarla, así que los cambios no se registran.
workbook-not-resumed = No se pudo leer tu trabajo anterior del curso. Tu próxima comprobación lo sustituirá allí.
workbook-not-saved = Tu curso no guardó tu última puntuación ni tu trabajo. Comprueba de nuevo y descarga tu trabajo por seguridad.
workbook-too-long = Tu puntuación está registrada, pero en el curso no cabe el código de: { $titles }. Descarga tu trabajo para conservarlo.
