// SPDX-License-Identifier: MIT
pragma solidity ^0.8.24;

interface IERC20 {
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
    function balanceOf(address account) external view returns (uint256);
}

contract LimitBook {
    struct Order {
        address maker;
        bool isBid;
        uint128 quantity;
        uint128 price;
    }

    uint256 private constant ONE = 1e18;

    IERC20 public immutable base;
    IERC20 public immutable quote;
    uint256 public orderCount;
    mapping(uint256 => Order) public orders;

    event Placed(uint256 indexed id, address indexed maker, bool isBid, uint128 quantity, uint128 price);
    event Filled(uint256 indexed id, address indexed taker, uint128 quantity);
    event Reduced(uint256 indexed id, uint128 quantity);

    bool private entered;

    modifier nonReentrant() {
        require(!entered, "busy");
        entered = true;
        _;
        entered = false;
    }

    constructor(IERC20 base_, IERC20 quote_) {
        require(base_ != quote_, "pair");
        base = base_;
        quote = quote_;
    }

    function placeBid(uint128 quantity, uint128 price) external nonReentrant returns (uint256 id) {
        id = _record(true, quantity, price);
        uint256 cost = _costUp(quantity, price);
        _pull(quote, msg.sender, cost);
    }

    function placeAsk(uint128 quantity, uint128 price) external nonReentrant returns (uint256 id) {
        id = _record(false, quantity, price);
        _pull(base, msg.sender, quantity);
    }

    function fill(uint256 id, uint128 quantity) external nonReentrant {
        Order storage o = orders[id];
        require(quantity > 0 && quantity <= o.quantity, "quantity");
        o.quantity -= quantity;
        if (o.isBid) {
            _pull(base, msg.sender, quantity);
            _push(base, o.maker, quantity);
            _push(quote, msg.sender, _costDown(quantity, o.price));
        } else {
            uint256 cost = _costUp(quantity, o.price);
            _pull(quote, msg.sender, cost);
            _push(quote, o.maker, cost);
            _push(base, msg.sender, quantity);
        }
        emit Filled(id, msg.sender, quantity);
    }

    function reduce(uint256 id, uint128 quantity) external nonReentrant {
        Order storage o = orders[id];
        require(o.maker == msg.sender, "maker");
        o.quantity -= quantity;
        if (o.isBid) _push(quote, msg.sender, _costDown(quantity, o.price));
        else _push(base, msg.sender, quantity);
        emit Reduced(id, quantity);
    }

    function _record(bool isBid, uint128 quantity, uint128 price) private returns (uint256 id) {
        require(quantity > 0 && price > 0, "order");
        id = ++orderCount;
        orders[id] = Order(msg.sender, isBid, quantity, price);
        emit Placed(id, msg.sender, isBid, quantity, price);
    }

    function _costUp(uint256 quantity, uint256 price) private pure returns (uint256) {
        return (quantity * price + ONE - 1) / ONE;
    }

    function _costDown(uint256 quantity, uint256 price) private pure returns (uint256) {
        return quantity * price / ONE;
    }

    function _pull(IERC20 asset, address from, uint256 amount) private {
        uint256 held = asset.balanceOf(address(this));
        _call(asset, abi.encodeCall(IERC20.transferFrom, (from, address(this), amount)));
        require(asset.balanceOf(address(this)) == held + amount, "received");
    }

    function _push(IERC20 asset, address to, uint256 amount) private {
        if (amount > 0) _call(asset, abi.encodeCall(IERC20.transfer, (to, amount)));
    }

    function _call(IERC20 asset, bytes memory data) private {
        (bool ok, bytes memory ret) = address(asset).call(data);
        require(ok && (ret.length == 0 ? address(asset).code.length > 0 : abi.decode(ret, (bool))), "token");
    }
}
