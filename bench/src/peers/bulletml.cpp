// The least that a game must add to libBulletML to fly its bullets.

#include <bulletml/bulletmlparser.h>
// This one needs the one above.
#include <bulletml/bulletmlparser-tinyxml.h>
#include <bulletml/bulletmlrunner.h>

#include <cmath>
#include <memory>
#include <vector>

namespace {

struct Bullet;

struct Field {
    std::unique_ptr<BulletMLParserTinyXML> parser;
    std::vector<std::unique_ptr<Bullet>> bullets;
    int frame = 0;
    double random = 0;
};

struct Bullet final : BulletMLRunner {
    Field& field;
    float x = 0, y = 0;
    double direction = 180, speed = 0;

    template <typename Source>
    Bullet(Field& field, Source* source) : BulletMLRunner(source), field(field) {}

    double getBulletDirection() override { return direction; }
    double getAimDirection() override { return 90; }
    double getBulletSpeed() override { return speed; }
    double getDefaultSpeed() override { return 1; }
    double getRank() override { return 0.5; }
    double getRand() override { return field.random; }
    int getTurn() override { return field.frame; }
    void doVanish() override {}
    void doChangeDirection(double value) override { direction = value; }
    void doChangeSpeed(double value) override { speed = value; }
    void createSimpleBullet(double, double) override {}

    void createBullet(BulletMLState* state, double its_direction, double its_speed) override {
        field.bullets.push_back(std::make_unique<Bullet>(field, state));
        field.bullets.back()->direction = its_direction;
        field.bullets.back()->speed = its_speed;
    }
};

}  // namespace

extern "C" void* field_new(const char* path, double random) {
    auto* field = new Field{std::make_unique<BulletMLParserTinyXML>(path), {}, 0, random};
    field->parser->build();
    field->bullets.push_back(std::make_unique<Bullet>(*field, static_cast<BulletMLParser*>(field->parser.get())));
    return field;
}

extern "C" void field_step(void* opaque) {
    auto& field = *static_cast<Field*>(opaque);
    for (size_t index = 0, count = field.bullets.size(); index < count; index++) {
        Bullet& bullet = *field.bullets[index];
        bullet.run();
        const auto radians = static_cast<float>(bullet.direction * (M_PI / 180));
        bullet.x += std::sin(radians) * static_cast<float>(bullet.speed);
        bullet.y += std::cos(radians) * static_cast<float>(bullet.speed);
    }
    field.frame++;
}

extern "C" void field_last_position(void* opaque, float* position) {
    const Bullet& last = *static_cast<Field*>(opaque)->bullets.back();
    position[0] = last.x;
    position[1] = last.y;
}

extern "C" void field_free(void* opaque) { delete static_cast<Field*>(opaque); }
