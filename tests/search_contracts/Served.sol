// SPDX-License-Identifier: Apache-2.0
pragma solidity ^0.8.20;

interface IERC20 {
    function approve(address spender, uint256 amount) external returns (bool);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
    function balanceOf(address holder) external view returns (uint256);
}

interface IMinted {
    function mint(address to, uint256 amount) external;
    function balanceOf(address holder) external view returns (uint256);
}

interface IERC721 {
    function ownerOf(uint256 id) external view returns (address);
    function transferFrom(address from, address to, uint256 id) external;
}

interface IRouter {
    function swapExactTokensForTokens(uint256, uint256, address[] calldata, address, uint256)
        external
        returns (uint256[] memory);
}

interface IReports {
    function report(bytes32 question) external view returns (bool settled, uint256 share, uint256 updatedAt);
}

/// Anybody may fill a user's standing order.
abstract contract Orders {
    struct Order { address owner; uint256 amount; uint256 least; }

    IERC20 public sold;
    IERC20 public bought;
    IRouter public router;
    Order[] public orders;

    constructor(IERC20 sold_, IERC20 bought_, IRouter router_) {
        (sold, bought, router) = (sold_, bought_, router_);
    }

    function place(uint256 amount, uint256 minOut) external returns (uint256) {
        require(sold.transferFrom(msg.sender, address(this), amount));
        orders.push(Order(msg.sender, amount, minOut));
        return orders.length - 1;
    }

    function cancel(uint256 id) external {
        Order memory order = orders[id];
        require(order.owner == msg.sender);
        delete orders[id];
        sold.transfer(msg.sender, order.amount);
    }

    function fill(uint256 id) external {
        Order memory order = orders[id];
        delete orders[id];
        address[] memory path = new address[](2);
        (path[0], path[1]) = (address(sold), address(bought));
        sold.approve(address(router), order.amount);
        router.swapExactTokensForTokens(order.amount, floor(order), path, order.owner, block.timestamp);
    }

    function floor(Order memory order) internal pure virtual returns (uint256);
}

contract LooseOrders is Orders {
    constructor(IERC20 sold_, IERC20 bought_, IRouter router_) Orders(sold_, bought_, router_) {}

    function floor(Order memory) internal pure override returns (uint256) { return 0; }
}

contract LimitedOrders is Orders {
    constructor(IERC20 sold_, IERC20 bought_, IRouter router_) Orders(sold_, bought_, router_) {}

    function floor(Order memory order) internal pure override returns (uint256) { return order.least; }
}

abstract contract Pawn {
    struct Offer { address lender; IERC721 wanted; uint256 amount; IERC721 held; uint256 tokenId; }

    IERC20 public cash;
    mapping(IERC721 => bool) public listed;
    Offer[] public offers;

    constructor(IERC20 cash_, IERC721[] memory collections) {
        cash = cash_;
        for (uint256 i; i < collections.length; i++) listed[collections[i]] = true;
    }

    function open(IERC721 collection, uint256 amount) internal returns (uint256) {
        require(cash.transferFrom(msg.sender, address(this), amount));
        offers.push(Offer(msg.sender, collection, amount, IERC721(address(0)), 0));
        return offers.length - 1;
    }

    function sell(uint256 id, IERC721 collection, uint256 tokenId) external {
        Offer storage entry = offers[id];
        require(listed[collection] && entry.amount > 0 && address(entry.held) == address(0));
        (entry.held, entry.tokenId) = (collection, tokenId);
        collection.transferFrom(msg.sender, address(this), tokenId);
        cash.transfer(msg.sender, entry.amount);
    }

    function close(uint256 id) external {
        Offer memory entry = offers[id];
        require(entry.lender == msg.sender);
        delete offers[id];
        if (address(entry.held) == address(0)) cash.transfer(msg.sender, entry.amount);
        else entry.held.transferFrom(address(this), msg.sender, entry.tokenId);
    }
}

/// The buyer names a collection, and the seller may deliver from another.
contract CarelessPawn is Pawn {
    constructor(IERC20 cash_, IERC721[] memory collections) Pawn(cash_, collections) {}

    function offer(IERC721 collection, uint256 amount) external returns (uint256) {
        require(listed[collection]);
        return open(collection, amount);
    }
}

/// The buyer takes any listed collection.
contract OpenPawn is Pawn {
    constructor(IERC20 cash_, IERC721[] memory collections) Pawn(cash_, collections) {}

    function offer(uint256 amount) external returns (uint256) {
        return open(IERC721(address(0)), amount);
    }
}

contract SortedList {
    IERC20[] public tokens;

    constructor(IERC20[] memory tokens_) {
        require(tokens_.length > 1);
        for (uint256 i = 1; i < tokens_.length; i++) require(tokens_[i - 1] < tokens_[i]);
        tokens = tokens_;
    }

    function pay(uint256 amount) external {
        tokens[0].transferFrom(msg.sender, address(this), amount);
    }
}

contract SortedThree is SortedList {
    constructor(IERC20[] memory tokens_) SortedList(tokens_) { require(tokens_.length > 2); }
}

contract SortedPair {
    IERC20 public token0;
    IERC20 public token1;

    constructor(IERC20 token0_, IERC20 token1_) {
        require(token0_ < token1_);
        (token0, token1) = (token0_, token1_);
    }

    function pay(uint256 amount) external {
        token0.transferFrom(msg.sender, address(this), amount);
        token1.transferFrom(msg.sender, address(this), amount);
    }
}

contract Reported {
    IReports public reports;
    uint256 public share;

    constructor(IReports reports_) { reports = reports_; }

    function resolve(bytes32 question) external {
        (bool settled, uint256 share_, uint256 updatedAt) = reports.report(question);
        require(settled && share_ <= 1e18 && block.timestamp - updatedAt < 1 hours);
        share = share_;
    }
}

contract PledgeAndDraw {
    IERC20 public collateral;
    IMinted public stable;

    constructor(IERC20 collateral_, IMinted stable_) { (collateral, stable) = (collateral_, stable_); }

    function open(uint256 amount, uint256 draw) external {
        require(draw == 0 || (draw >= 500e18 && 3 * draw <= 2 * amount));
        collateral.transferFrom(msg.sender, address(this), amount);
        if (draw > 0) stable.mint(msg.sender, draw);
    }
}

contract Attested {
    struct Signature { uint8 v; bytes32 r; bytes32 s; }

    address public validator = msg.sender;
    mapping(uint256 => bool) public done;

    function attest(uint256 nonce, Signature[] calldata signatures) external {
        Signature calldata first = signatures[0];
        require(ecrecover(keccak256(abi.encode(nonce)), first.v, first.r, first.s) == validator);
        done[nonce] = true;
    }
}

/// A deal is known only by its terms, its deadline among them.
contract Escrow {
    struct Deal { address client; uint256 deadline; }

    mapping(bytes32 => uint256) private held;

    function open(Deal calldata deal) external payable {
        require(deal.client == msg.sender && deal.deadline > block.timestamp);
        held[keccak256(abi.encode(deal))] += msg.value;
    }

    function close(Deal calldata deal) external {
        uint256 amount = held[keccak256(abi.encode(deal))];
        require(deal.client == msg.sender && amount > 0);
        delete held[keccak256(abi.encode(deal))];
        payable(msg.sender).transfer(amount);
    }
}

/// Anybody may pair a token of her own with a real one.
contract Pairs {
    mapping(bytes32 => mapping(address => uint256)) public held;

    function add(IERC20 first, IERC20 second, uint256 amount) external {
        uint256 before = second.balanceOf(address(this));
        require(first != second && second.transferFrom(msg.sender, address(this), amount));
        held[keccak256(abi.encode(first, second))][msg.sender] += second.balanceOf(address(this)) - before;
    }

    function remove(IERC20 first, IERC20 second) external {
        bytes32 pair = keccak256(abi.encode(first, second));
        uint256 amount = held[pair][msg.sender];
        require(first.transfer(msg.sender, 0) && second.transfer(msg.sender, amount));
        held[pair][msg.sender] = 0;
    }
}

contract Till {
    address public owner = msg.sender;

    constructor() payable {}

    function take(uint256 quantity) external {
        require(msg.sender == owner);
        payable(owner).transfer(quantity);
    }
}
