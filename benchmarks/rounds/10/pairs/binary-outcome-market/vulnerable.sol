// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IERC20 {
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

library SafeTransfer {
    function safeTransfer(IERC20 token, address to, uint256 amount) internal {
        _call(token, abi.encodeCall(IERC20.transfer, (to, amount)));
    }

    function safeTransferFrom(IERC20 token, address from, address to, uint256 amount) internal {
        _call(token, abi.encodeCall(IERC20.transferFrom, (from, to, amount)));
    }

    function _call(IERC20 token, bytes memory data) private {
        (bool ok, bytes memory ret) = address(token).call(data);
        require(
            ok && (ret.length == 0 ? address(token).code.length > 0 : abi.decode(ret, (bool))),
            "token call failed"
        );
    }
}

contract BinaryOutcomeMarket {
    using SafeTransfer for IERC20;

    enum Result {
        Open,
        Yes,
        No,
        Void
    }

    struct Market {
        bytes32 question;
        uint256 closesAt;
        Result result;
    }
    IERC20 public immutable usdc;
    Market[] public markets;
    mapping(uint256 => mapping(address => uint256)) public yes;
    mapping(uint256 => mapping(address => uint256)) public no;
    address public owner = msg.sender;

    modifier onlyOwner() {
        require(msg.sender == owner, "not owner");
        _;
    }

    event Resolved(uint256 indexed id, Result result);

    constructor(IERC20 u) {
        usdc = u;
    }

    function create(bytes32 question, uint256 closesAt) external onlyOwner {
        markets.push(Market(question, closesAt, Result.Open));
    }

    function split(uint256 id, uint256 amount) external {
        require(markets[id].result == Result.Open, "resolved");
        usdc.safeTransferFrom(msg.sender, address(this), amount);
        yes[id][msg.sender] += amount;
        no[id][msg.sender] += amount;
    }

    function join(uint256 id, uint256 amount) external {
        yes[id][msg.sender] -= amount;
        no[id][msg.sender] -= amount;
        usdc.safeTransfer(msg.sender, amount);
    }

    function move(uint256 id, bool side, address to, uint256 amount) external {
        mapping(address => uint256) storage book = side ? yes[id] : no[id];
        book[msg.sender] -= amount;
        book[to] += amount;
    }

    function resolve(uint256 id, Result result) external onlyOwner {
        Market storage m = markets[id];
        require(m.result == Result.Open && result != Result.Open, "bad result");
        require(block.timestamp >= m.closesAt, "too early");
        m.result = result;
        emit Resolved(id, result);
    }

    function redeem(uint256 id) external returns (uint256 payout) {
        Result result = markets[id].result;
        require(result != Result.Open, "unresolved");
        uint256 y = yes[id][msg.sender];
        uint256 n = no[id][msg.sender];
        delete yes[id][msg.sender];
        delete no[id][msg.sender];
        if (result == Result.Yes) {
            payout = y;
        } else if (result == Result.No) {
            payout = n;
        } else {
            payout = y + n;
        }
        usdc.safeTransfer(msg.sender, payout);
    }
}
