<?xml version="1.0" encoding="utf-8"?>
{% import "contest_parts.html" as contest_parts %}
<feed xmlns="http://www.w3.org/2005/Atom">
  <id>{{ origin }}/contests</id>
  <title>Pushback contests</title>
  <author><name>Pushback</name></author>
  <updated>{{ updated }}</updated>
  <link rel="self" href="{{ origin }}/contests.atom"/>
  <link href="{{ origin }}/contests"/>
  {% for contest, winners in entries %}
  <entry>
    <id>{{ origin }}{{ contest_parts.address(contest) }}#{{ contest.state }}</id>
    <link href="{{ origin }}{{ contest_parts.address(contest) }}"/>
    <title>{{ contest.title }} {{ "has closed" if contest.state == "closed" else "is " ~ contest.state }}</title>
    <updated>{{ contest.closes if contest.state == "closed" else contest.opens }}</updated>
    <summary>{% for winner in winners %}{{ winner.player }} won. {% endfor %}By fewest {{ contest.by }}, from {{ contest_parts.utc(contest.opens) }} until {{ contest_parts.utc(contest.closes) }}. {{ contest.description | paragraphs }}</summary>
  </entry>
  {% endfor %}
</feed>
