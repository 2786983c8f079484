// Intended: a trusted keeper settles each subscription or redemption at a price within the limit the investor set.
// Intended: the trusted custodian holds the invested cash and funds redemptions, keeping a 0.5% exit fee.
pragma solidity ^0.8.20;

interface IERC20 {
    function balanceOf(address account) external view returns (uint256);
    function approve(address spender, uint256 amount) external returns (bool);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

// Supported tokens are plain ERC20s: no transfer fees, rebasing or hooks.
library SafeToken {
    function safeTransfer(IERC20 token, address to, uint256 amount) internal {
        if (amount > 0) require(token.transfer(to, amount), "transfer failed");
    }

    function safeTransferFrom(IERC20 token, address from, address to, uint256 amount) internal {
        if (amount > 0) require(token.transferFrom(from, to, amount), "transferFrom failed");
    }
}

using SafeToken for IERC20;

contract KeeperSettledFund {
    struct Request { address investor; bool redeem; uint256 amount; uint256 minOut; }

    IERC20 public immutable cash;
    address public immutable keeper;
    address public immutable custodian;
    uint256 public totalUnits;
    mapping(address => uint256) public units;
    Request[] public requests;

    event Settled(uint256 indexed id, uint256 price, uint256 out);

    constructor(IERC20 cash_, address keeper_, address custodian_) {
        cash = cash_;
        keeper = keeper_;
        custodian = custodian_;
    }

    function subscribe(uint256 amount, uint256 minUnits) external {
        require(amount > 0, "zero");
        requests.push(Request(msg.sender, false, amount, minUnits));
        cash.safeTransferFrom(msg.sender, address(this), amount);
    }

    function redeem(uint256 amount, uint256 minCash) external {
        require(amount > 0, "zero");
        units[msg.sender] -= amount;
        requests.push(Request(msg.sender, true, amount, minCash));
    }

    function cancel(uint256 id) external {
        Request memory r = requests[id];
        require(r.amount > 0 && (msg.sender == r.investor || msg.sender == keeper), "not allowed");
        delete requests[id];
        if (r.redeem) units[r.investor] += r.amount;
        else cash.safeTransfer(r.investor, r.amount);
    }

    function settle(uint256 id, uint256 price) external {
        Request memory r = requests[id];
        require(msg.sender == keeper && r.amount > 0 && price > 0, "not allowed");
        delete requests[id];
        uint256 out = r.redeem ? r.amount * price * 995 / 1e21 : r.amount * 1e18 / price;
        require(out > 0 && out >= r.minOut, "limit");
        if (r.redeem) {
            totalUnits -= r.amount;
            cash.safeTransferFrom(custodian, r.investor, out);
        } else {
            totalUnits += out;
            units[r.investor] += out;
            cash.safeTransfer(custodian, r.amount);
        }
        emit Settled(id, price, out);
    }
}
