// SPDX-License-Identifier: Apache-2.0
pragma solidity ^0.8.24;

interface Token {
    function transfer(address dst, uint256 wad) external returns (bool);
    function transferFrom(address src, address dst, uint256 wad) external returns (bool);
}

// Prefunded recurring payments. Whoever triggers one that is due earns a tip.
contract StandingOrders {
    // --- Data ---
    struct Order {
        address payer;
        address payee;
        uint256 wad; // paid each period
        uint256 gap; // seconds between payments
        uint256 due; // time of the next payment
        uint256 left; // payments still funded
    }

    uint256 public constant TIP_BPS = 40;
    uint256 public constant MIN_GAP = 6 hours;

    Token public immutable gem;
    uint256 public count;
    mapping(uint256 => Order) public orders;

    // --- Events ---
    event Place(uint256 indexed id, address indexed payer, address indexed payee);
    event Poke(uint256 indexed id, address indexed keeper);
    event Stop(uint256 indexed id);

    constructor(Token gem_) {
        gem = gem_;
    }

    function tip(uint256 wad) public pure returns (uint256) {
        return wad * TIP_BPS / 10_000;
    }

    // --- Payers ---
    function place(address payee, uint256 wad, uint256 gap, uint256 times) external returns (uint256 id) {
        require(payee != address(0) && wad > 0 && times > 0, "StandingOrders/empty");
        require(gap >= MIN_GAP, "StandingOrders/too-often");
        id = ++count;
        orders[id] = Order(msg.sender, payee, wad, gap, block.timestamp + gap, times);
        require(gem.transferFrom(msg.sender, address(this), times * (wad + tip(wad))), "StandingOrders/no-funds");
        emit Place(id, msg.sender, payee);
    }

    function stop(uint256 id) external {
        Order memory o = orders[id];
        require(o.payer == msg.sender, "StandingOrders/not-payer");
        delete orders[id];
        push(o.payer, o.left * (o.wad + tip(o.wad)));
        emit Stop(id);
    }

    // --- Keepers ---
    function poke(uint256 id, address keeper) external {
        Order storage o = orders[id];
        require(o.left > 0 && block.timestamp >= o.due, "StandingOrders/not-due");
        o.left -= 1;
        o.due += o.gap;
        (address payee, uint256 wad) = (o.payee, o.wad);
        push(payee, wad);
        push(keeper, tip(wad));
        emit Poke(id, keeper);
    }

    function push(address dst, uint256 wad) internal {
        require(gem.transfer(dst, wad), "StandingOrders/no-transfer");
    }
}
