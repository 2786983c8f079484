// SPDX-License-Identifier: Apache-2.0
pragma solidity ^0.8.24;

// Contracts whose honest use takes planning. Each abstract one has a faulty and a sound form.

interface Coin {
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
    function decimals() external view returns (uint8);
}

interface Issued {
    function mint(address to, uint256 amount) external;
    function burn(address from, uint256 amount) external;
    function transfer(address to, uint256 amount) external returns (bool);
}

interface Appraiser {
    function quote(address asset, uint256 amount) external view returns (uint256);
}

function pay(address to, uint256 amount) {
    (bool ok,) = to.call{value: amount}("");
    require(ok, "unpaid");
}

/// No name says what a parameter is for.
contract Cryptic {
    uint256 made;
    mapping(uint256 => address) who;
    mapping(uint256 => uint256) what;
    mapping(uint256 => uint256) when;

    function f(uint256 a) external payable returns (uint256) {
        (who[++made], what[made], when[made]) = (msg.sender, msg.value, block.timestamp + a);
        return made;
    }

    function g(uint256 b) external {
        require(who[b] == msg.sender && block.timestamp > when[b]);
        delete who[b];
        pay(msg.sender, what[b]);
    }
}

abstract contract Farm {
    Coin immutable stake;
    Coin immutable prize;
    address immutable owner = msg.sender;
    uint256 total;
    uint256 index;
    mapping(address => uint256) public staked;
    mapping(address => uint256) seen;
    mapping(address => uint256) earned;

    constructor(Coin stake_, Coin prize_) {
        (stake, prize) = (stake_, prize_);
    }

    function settled(address receiver) internal view virtual returns (address);

    function share(uint256 amount) external {
        require(msg.sender == owner && total > 0 && prize.transferFrom(owner, address(this), amount));
        index += amount * 1e18 / total;
    }

    function enter(address receiver, uint256 amount) external {
        settle(settled(receiver));
        staked[receiver] += amount;
        total += amount;
        require(stake.transferFrom(msg.sender, address(this), amount));
    }

    function leave(uint256 amount) external {
        settle(msg.sender);
        staked[msg.sender] -= amount;
        total -= amount;
        require(stake.transfer(msg.sender, amount));
    }

    function harvest() external {
        settle(msg.sender);
        uint256 amount = earned[msg.sender];
        earned[msg.sender] = 0;
        require(prize.transfer(msg.sender, amount));
    }

    function settle(address who) private {
        earned[who] += staked[who] * (index - seen[who]) / 1e18;
        seen[who] = index;
    }
}

contract LeakyFarm is Farm {
    constructor(Coin stake_, Coin prize_) Farm(stake_, prize_) {}

    function settled(address) internal view override returns (address) {
        return msg.sender;
    }
}

contract SoundFarm is Farm {
    constructor(Coin stake_, Coin prize_) Farm(stake_, prize_) {}

    function settled(address receiver) internal pure override returns (address) {
        return receiver;
    }
}

abstract contract Bazaar {
    struct Box {
        address holder;
        uint256 amount;
        uint256 price;
    }

    Box[] public boxes;

    function touched(Box storage box) internal virtual;

    function fill() external payable returns (uint256) {
        boxes.push(Box(msg.sender, msg.value, 0));
        return boxes.length - 1;
    }

    function offer(uint256 id, uint256 price) external {
        require(boxes[id].holder == msg.sender && price > 0 && boxes[id].amount > 0);
        require(boxes[id].price == 0);
        boxes[id].price = price;
    }

    function buy(uint256 id) external payable {
        Box memory box = boxes[id];
        require(box.price > 0 && msg.value == box.price && box.holder != msg.sender);
        (boxes[id].holder, boxes[id].price) = (msg.sender, 0);
        pay(box.holder, msg.value);
    }

    function empty(uint256 id) external {
        uint256 amount = boxes[id].amount;
        require(boxes[id].holder == msg.sender);
        boxes[id].amount = 0;
        touched(boxes[id]);
        pay(msg.sender, amount);
    }
}

contract LeakyBazaar is Bazaar {
    function touched(Box storage) internal override {}
}

contract SoundBazaar is Bazaar {
    function touched(Box storage box) internal override {
        box.price = 0;
    }
}

abstract contract Notice {
    mapping(address => uint256) public held;
    mapping(address => uint256) leaving;
    mapping(address => uint256) due;

    function joined(uint256 before, uint256 more) internal pure virtual returns (uint256);

    function put() external payable {
        held[msg.sender] += msg.value;
    }

    function ask(uint256 amount) external {
        held[msg.sender] -= amount;
        leaving[msg.sender] = joined(leaving[msg.sender], amount);
        due[msg.sender] = block.timestamp + 7 days;
    }

    function take() external {
        uint256 amount = leaving[msg.sender];
        require(block.timestamp >= due[msg.sender] && amount > 0);
        leaving[msg.sender] = 0;
        pay(msg.sender, amount);
    }
}

contract LeakyNotice is Notice {
    function joined(uint256, uint256 more) internal pure override returns (uint256) {
        return more;
    }
}

contract SoundNotice is Notice {
    function joined(uint256 before, uint256 more) internal pure override returns (uint256) {
        return before + more;
    }
}

abstract contract Pawnshop {
    Coin immutable cash;
    Coin immutable pledge;
    Appraiser immutable oracle;
    mapping(address => uint256) public lent;
    mapping(address => uint256) public pledged;
    mapping(address => uint256) public debt;
    mapping(address => uint256) entries;

    constructor(Coin cash_, Coin pledge_, Appraiser oracle_) {
        (cash, pledge, oracle) = (cash_, pledge_, oracle_);
    }

    function counted(uint256 times) internal pure virtual returns (uint256);

    function lend(uint256 amount) external {
        lent[msg.sender] += amount;
        require(cash.transferFrom(msg.sender, address(this), amount));
    }

    function recall(uint256 amount) external {
        lent[msg.sender] -= amount;
        require(cash.transfer(msg.sender, amount));
    }

    function register() external {
        entries[msg.sender] = counted(entries[msg.sender] + 1);
    }

    function post(uint256 amount) external {
        pledged[msg.sender] += amount;
        require(entries[msg.sender] > 0 && pledge.transferFrom(msg.sender, address(this), amount));
    }

    function borrow(uint256 amount) external {
        debt[msg.sender] += amount;
        require(!isUnderWater(msg.sender) && cash.transfer(msg.sender, amount));
    }

    function seize(address who) external {
        require(isUnderWater(who) && cash.transferFrom(msg.sender, address(this), debt[who]));
        uint256 amount = pledged[who];
        (debt[who], pledged[who]) = (0, 0);
        require(pledge.transfer(msg.sender, amount));
    }

    function isUnderWater(address who) private view returns (bool) {
        return 2 * debt[who] > entries[who] * oracle.quote(address(pledge), pledged[who]);
    }
}

contract LeakyPawnshop is Pawnshop {
    constructor(Coin cash_, Coin pledge_, Appraiser oracle_) Pawnshop(cash_, pledge_, oracle_) {}

    function counted(uint256 times) internal pure override returns (uint256) {
        return times;
    }
}

contract SoundPawnshop is Pawnshop {
    constructor(Coin cash_, Coin pledge_, Appraiser oracle_) Pawnshop(cash_, pledge_, oracle_) {}

    function counted(uint256) internal pure override returns (uint256) {
        return 1;
    }
}

contract Mint {
    Coin immutable reserve;
    Issued immutable dollar;
    uint256 immutable scale;

    constructor(Coin reserve_, Issued dollar_) {
        (reserve, dollar, scale) = (reserve_, dollar_, 10 ** (18 - reserve_.decimals()));
    }

    function buy(uint256 amount) external {
        require(reserve.transferFrom(msg.sender, address(this), amount));
        dollar.mint(msg.sender, amount * scale);
    }

    function sell(uint256 amount) external {
        dollar.burn(msg.sender, amount);
        require(reserve.transfer(msg.sender, amount / scale));
    }
}

contract Split {
    mapping(address => uint256) public part;

    constructor(address[] memory payees, uint256[] memory parts) {
        uint256 sum;
        for (uint256 i; i < payees.length; i++) {
            part[payees[i]] = parts[i];
            sum += parts[i];
        }
        require(sum == 1_000_000);
    }

    function resign() external {
        part[msg.sender] = 0;
    }
}
