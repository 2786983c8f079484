// SPDX-License-Identifier: MIT
pragma solidity ^0.8.24;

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
        require(ok && (ret.length == 0 ? address(token).code.length > 0 : abi.decode(ret, (bool))), "token call failed");
    }
}

abstract contract ReentrancyGuard {
    uint256 private _status = 1;

    modifier nonReentrant() {
        require(_status == 1, "reentrant call");
        _status = 2;
        _;
        _status = 1;
    }
}

/// Pro-rata token sale. Contributions above the hard cap are returned at claim time.
contract Launchpad is ReentrancyGuard {
    using SafeERC20 for IERC20;

    IERC20 public immutable token;
    address public immutable project;
    uint256 public immutable allocation;
    uint256 public immutable softCap;
    uint256 public immutable hardCap;

    uint256 public endsAt;
    uint256 public raised;
    uint256 public accepted;
    bool public finalized;
    bool public projectSettled;
    mapping(address => uint256) public contributed;

    event Contributed(address indexed account, uint256 amount);
    event Finalized(uint256 accepted);
    event Claimed(address indexed account, uint256 tokens, uint256 change);

    modifier onlyProject() {
        require(msg.sender == project, "not project");
        _;
    }

    modifier ended() {
        require(endsAt != 0 && block.timestamp >= endsAt, "not ended");
        _;
    }

    constructor(IERC20 token_, uint256 allocation_, uint256 softCap_, uint256 hardCap_) {
        require(softCap_ > 0 && softCap_ <= hardCap_, "bad caps");
        token = token_;
        project = msg.sender;
        allocation = allocation_;
        softCap = softCap_;
        hardCap = hardCap_;
    }

    function open(uint256 duration) external onlyProject {
        require(endsAt == 0 && duration >= 1 days && duration <= 30 days, "cannot open");
        endsAt = block.timestamp + duration;
        token.safeTransferFrom(msg.sender, address(this), allocation);
    }

    function contribute() external payable {
        require(block.timestamp < endsAt && msg.value > 0, "not accepted");
        contributed[msg.sender] += msg.value;
        raised += msg.value;
        emit Contributed(msg.sender, msg.value);
    }

    function finalize() external ended {
        require(!finalized && raised >= softCap, "cannot finalize");
        require(address(this).balance >= raised, "funds mismatch");
        require(token.balanceOf(address(this)) >= allocation, "tokens missing");
        finalized = true;
        accepted = raised > hardCap ? hardCap : raised;
        emit Finalized(accepted);
    }

    function claim(address to) external nonReentrant {
        require(finalized, "not finalized");
        uint256 amount = contributed[msg.sender];
        require(amount > 0, "nothing to claim");
        contributed[msg.sender] = 0;
        uint256 tokens = (allocation * amount) / raised;
        uint256 change = ((raised - accepted) * amount) / raised;
        token.safeTransfer(to, tokens);
        if (change > 0) _send(to, change);
        emit Claimed(msg.sender, tokens, change);
    }

    function refund(address to) external nonReentrant ended {
        require(raised < softCap, "sale succeeded");
        uint256 amount = contributed[msg.sender];
        contributed[msg.sender] = 0;
        _send(to, amount);
    }

    function settleProject(address to) external nonReentrant onlyProject ended {
        require(!projectSettled, "settled");
        projectSettled = true;
        if (raised < softCap) {
            token.safeTransfer(to, allocation);
        } else {
            require(finalized, "not finalized");
            _send(to, accepted);
        }
    }

    function _send(address to, uint256 amount) private {
        require(to != address(0), "zero address");
        (bool ok,) = to.call{value: amount}("");
        require(ok, "send failed");
    }
}
