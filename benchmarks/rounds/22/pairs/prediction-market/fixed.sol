// SPDX-License-Identifier: MIT
pragma solidity ^0.8.24;

interface IERC20 {
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
    function balanceOf(address account) external view returns (uint256);
}

contract ParimutuelMarkets {
    enum Result { Pending, Yes, No, Void }

    struct Market {
        address resolver;
        uint64 closesAt;
        Result result;
        uint256 yesPool;
        uint256 noPool;
    }

    uint256 public constant RESOLUTION_WINDOW = 14 days;

    IERC20 public immutable token;
    mapping(bytes32 => Market) public markets;
    mapping(bytes32 => mapping(address => uint256)) public yesStake;
    mapping(bytes32 => mapping(address => uint256)) public noStake;

    event Created(bytes32 indexed id, string question, address resolver, uint64 closesAt);
    event Resolved(bytes32 indexed id, Result result);

    bool private entered;

    modifier nonReentrant() {
        require(!entered, "busy");
        entered = true;
        _;
        entered = false;
    }

    constructor(IERC20 token_) {
        token = token_;
    }

    function create(string calldata question, uint64 closesAt, address resolver) external returns (bytes32 id) {
        require(resolver != address(0) && closesAt > block.timestamp, "terms");
        id = keccak256(abi.encode(question, closesAt));
        Market storage m = markets[id];
        require(m.resolver == address(0), "market");
        m.resolver = resolver;
        m.closesAt = closesAt;
        emit Created(id, question, resolver, closesAt);
    }

    function bet(bytes32 id, address resolver, bool yes, uint256 amount) external nonReentrant {
        Market storage m = markets[id];
        require(block.timestamp < m.closesAt, "closed");
        require(m.resolver == resolver && amount > 0, "bet");
        if (yes) {
            m.yesPool += amount;
            yesStake[id][msg.sender] += amount;
        } else {
            m.noPool += amount;
            noStake[id][msg.sender] += amount;
        }
        _pull(token, msg.sender, amount);
    }

    function resolve(bytes32 id, Result result) external {
        Market storage m = markets[id];
        require(msg.sender == m.resolver, "resolver");
        require(block.timestamp >= m.closesAt && m.result == Result.Pending, "state");
        require(result != Result.Pending, "result");
        m.result = m.yesPool == 0 || m.noPool == 0 ? Result.Void : result;
        emit Resolved(id, m.result);
    }

    function expire(bytes32 id) external {
        Market storage m = markets[id];
        require(m.resolver != address(0) && m.result == Result.Pending, "state");
        require(block.timestamp > m.closesAt + RESOLUTION_WINDOW, "early");
        m.result = Result.Void;
        emit Resolved(id, Result.Void);
    }

    function redeem(bytes32 id) external nonReentrant returns (uint256 payout) {
        Market storage m = markets[id];
        require(m.result != Result.Pending, "pending");
        uint256 yes = yesStake[id][msg.sender];
        uint256 no = noStake[id][msg.sender];
        delete yesStake[id][msg.sender];
        delete noStake[id][msg.sender];
        uint256 pot = m.yesPool + m.noPool;
        if (m.result == Result.Yes) payout = yes * pot / m.yesPool;
        else if (m.result == Result.No) payout = no * pot / m.noPool;
        else payout = yes + no;
        _push(token, msg.sender, payout);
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
