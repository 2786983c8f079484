// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IERC20 {
    function balanceOf(address account) external view returns (uint256);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

library SafeERC20 {
    function safeTransfer(IERC20 token, address to, uint256 amount) internal {
        _call(token, abi.encodeCall(IERC20.transfer, (to, amount)));
    }

    function safeTransferFrom(IERC20 token, address from, address to, uint256 amount) internal {
        _call(token, abi.encodeCall(IERC20.transferFrom, (from, to, amount)));
    }

    function _call(IERC20 token, bytes memory data) private {
        (bool ok, bytes memory ret) = address(token).call(data);
        require(ok && (ret.length == 0 ? address(token).code.length > 0 : abi.decode(ret, (bool))), "token call");
    }
}

/// @notice Linear token grants that a beneficiary may hand over in whole or in part.
contract GrantVesting {
    using SafeERC20 for IERC20;

    struct Grant {
        address beneficiary;
        uint40 start;
        uint40 duration;
        uint256 total;
        uint256 released;
    }

    IERC20 public immutable token;
    uint256 public grantCount;
    mapping(uint256 => Grant) public grants;

    event Granted(uint256 indexed id, address indexed beneficiary, uint256 total);
    event Released(uint256 indexed id, uint256 amount);

    constructor(IERC20 token_) {
        token = token_;
    }

    modifier onlyBeneficiary(uint256 id) {
        require(grants[id].beneficiary == msg.sender, "beneficiary");
        _;
    }

    function create(address beneficiary, uint256 total, uint40 start, uint40 duration) external returns (uint256 id) {
        require(total > 0 && duration > 0, "terms");
        token.safeTransferFrom(msg.sender, address(this), total);
        id = _open(Grant(beneficiary, start, duration, total, 0));
    }

    function vested(uint256 id) public view returns (uint256) {
        Grant storage g = grants[id];
        if (block.timestamp <= g.start) return 0;
        uint256 elapsed = block.timestamp - g.start;
        return elapsed >= g.duration ? g.total : g.total * elapsed / g.duration;
    }

    function releasable(uint256 id) public view returns (uint256) {
        uint256 v = vested(id);
        uint256 r = grants[id].released;
        return v > r ? v - r : 0;
    }

    function release(uint256 id) external onlyBeneficiary(id) returns (uint256 amount) {
        amount = releasable(id);
        grants[id].released += amount;
        token.safeTransfer(msg.sender, amount);
        emit Released(id, amount);
    }

    function assign(uint256 id, address to) external onlyBeneficiary(id) {
        require(to != address(0), "recipient");
        grants[id].beneficiary = to;
    }

    function split(uint256 id, address to, uint256 portion) external onlyBeneficiary(id) returns (uint256) {
        Grant storage g = grants[id];
        require(portion > 0 && portion < g.total, "portion");
        Grant memory part = Grant(to, g.start, g.duration, portion, 0);
        g.total -= portion;
        return _open(part);
    }

    function _open(Grant memory g) internal returns (uint256 id) {
        require(g.beneficiary != address(0), "recipient");
        id = ++grantCount;
        grants[id] = g;
        emit Granted(id, g.beneficiary, g.total);
    }
}
