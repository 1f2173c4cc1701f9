# Model-written translation of en/grader.ftl.

fault-cancelled = Se detuvo antes de terminar.
fault-timeout =
    Tu código seguía ejecutándose tras { $seconds ->
        [1] 1 segundo
       *[other] { $seconds } segundos
    }, así que se detuvo.
fault-total-timeout =
    El tiempo para toda la comprobación ({ $seconds ->
        [1] 1 segundo
       *[other] { $seconds } segundos
    }) se agotó antes de que terminara esta prueba.
fault-memory = Tu código necesitó más de los { $megabytes } MB de memoria que puede usar.
fault-disk-full = Tu código escribió más de los { $megabytes } MB que puede guardar en archivos.
fault-exit = Tu código terminó el programa antes de tiempo ({ $summary }).
fault-crash = Tu código hizo que el propio Python fallara.
fault-code-too-large = Tu código ocupa más de { $megabytes } MB, demasiado para ejecutarlo.
output-truncated = [Salida recortada: había demasiado que mostrar.]
assert-unequal = { $note }`{ $call }` dio `{ $actual }`, pero se esperaba `{ $expected }`.
assert-compared = { $note }`{ $source }` es falso: el lado izquierdo era `{ $left }` y el derecho `{ $right }`.
assert-false = `{ $source }` es falso.
suite-learner-skip = Tu código se saltó esta prueba, y eso cuenta como fallarla.
suite-case-missing = Con tu código, esta prueba no se ejecutó.
