{%- macro count(cases, element) %}{{ cases|selectattr("element", "eq", element)|list|length }}{% endmacro -%}
<?xml version="1.0" encoding="UTF-8"?>
{#- The common schema has no `skipped` at this level. #}
<testsuites name="grader" tests="{{ every_case|length }}" failures="{{ count(every_case, 'failure') }}" errors="{{ count(every_case, 'error') }}">
{%- for suite in suites %}
  <testsuite name="{{ suite.name }}" tests="{{ suite.cases|length }}" failures="{{ count(suite.cases, 'failure') }}" errors="{{ count(suite.cases, 'error') }}" skipped="{{ count(suite.cases, 'skipped') }}">
    <properties>
    {%- for name, value in suite.properties if value is not none %}
      <property name="{{ name }}" value="{{ value }}"/>
    {%- endfor %}
    </properties>
    {%- for case in suite.cases %}
    <testcase classname="{{ suite.name }}" name="{{ case.name }}"{% if not case.element %}/>{% else %}>
      <{{ case.element }} message="{{ case.message }}"{% if case.element != "skipped" %} type="{{ case.kind }}"{% endif %}>{{ case.details }}</{{ case.element }}>
    </testcase>{% endif %}
    {%- endfor %}
  </testsuite>
{%- endfor %}
</testsuites>
