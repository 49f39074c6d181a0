{% from "gaps.html" import answer %}
nurbGaps({{ name | tojson }}, {
{% for gap in gaps %}
{{ table.place[gap.b] }}: {{ answer(gap) | string | tojson }},
{% endfor %}
});
