import { createElement, StrictMode } from "react";
import { createRoot } from "react-dom/client";
import { createApp } from "vue";
import { Exercise } from "./Exercise.tsx";
import VueExercise from "./Exercise.vue";

createRoot(document.getElementById("react")).render(createElement(StrictMode, null, createElement(Exercise)));
createApp(VueExercise).mount("#vue");
