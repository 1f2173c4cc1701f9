# Comparisons, constraints and the learner's own tests. Model-written translation.

result-wrong = `{ $call }` devolvió `{ $actual }`, pero debería devolver `{ $expected }`.
result-wrong-part = En lo que devolvió `{ $call }`, `{ $path }` es `{ $actual }`, pero debería ser `{ $expected }`.
result-wrong-type = `{ $call }` devolvió un valor de tipo `{ $actual }`, pero debería ser de tipo `{ $expected }`.

input-exhausted =
    { $count ->
        [0] Esta prueba no da ninguna entrada, pero tu programa pidió una línea.
        [1] Esta prueba da 1 línea de entrada, pero tu programa pidió otra.
       *[other] Esta prueba da { $count } líneas de entrada, pero tu programa pidió otra.
    }
output-flood = Tu programa imprimió mucho más de lo que admite esta prueba.
output-empty = Tu programa no imprimió nada.
output-wrong-line = La línea { $line } de la salida es `{ $actual }`, pero debería ser `{ $expected }`.
output-too-short = La salida termina demasiado pronto. La línea { $line } debería ser `{ $expected }`.
output-too-long = La salida es demasiado larga. Debería terminar antes de la línea { $line }, `{ $actual }`.
output-lacks-text = La salida debería contener `{ $expected }`.
output-unlike-pattern = La salida debería ajustarse al patrón `{ $expected }`.

constraint-target =
    { $target ->
        [loop] bucles
        [function] definiciones de funciones
        [class] clases
        [library] importaciones
        [comprehension] comprensiones
        [recursion] funciones recursivas
        [docstring] docstrings
       *[other] { $code }
    }
constraint-max = Uso de { constraint-target }: como máximo { $count }.
constraint-min = Uso de { constraint-target }: como mínimo { $count }.
constraint-required = Usa { constraint-target } al menos una vez.
constraint-required-each = Usa { $code }.
constraint-forbidden = No uses { constraint-target }.
constraint-define = Define { $code }.
constraint-docstrings = Escribe un docstring en cada función y clase.
constraint-docstrings-on = Escribe un docstring para { $code }.
constraint-only-libraries = No importes nada salvo { $code }.
constraint-no-libraries = No importes ninguna biblioteca.
constraint-only-builtins = No uses funciones integradas salvo { $code }.
constraint-no-builtins = No uses ninguna función integrada.
constraint-syntax-error = Esta regla no se puede comprobar hasta que corrijas el error de sintaxis.
constraint-too-deep = Esta regla no se puede comprobar porque una expresión es demasiado larga o está demasiado anidada. Divídela.

learner-tests-unassessed = No se pudieron evaluar tus pruebas porque tu archivo tiene un error fuera de ellas.
learner-tests-reject-right = Tu assert de la línea { $line } rechaza una función correcta. Corrígelo para ganar los puntos por detectar errores.
learner-tests-no-call = Este assert no llama a `{ $function }`, así que no cuenta.
learner-tests-no-arguments = Este assert nunca se alcanza o sus argumentos no se pueden calcular, así que no cuenta.
learner-tests-invalid = `{ $function }` no está pensada para estos argumentos, así que este assert no cuenta.
learner-tests-too-many = Solo cuentan las primeras { $count } llamadas de los assert.
