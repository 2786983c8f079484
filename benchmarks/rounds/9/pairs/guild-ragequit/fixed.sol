// SPDX-License-Identifier: MIT
pragma solidity ^0.8.24;

interface IERC20 {
    function balanceOf(address account) external view returns (uint256);
    function approve(address spender, uint256 amount) external returns (bool);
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
        require(ok && (ret.length == 0 ? address(token).code.length > 0 : abi.decode(ret, (bool))), "transfer");
    }
}

contract GuildTreasury {
    using SafeTransfer for IERC20;

    struct Application {
        address applicant;
        IERC20 token;
        uint256 tribute;
        uint256 shares;
    }

    address public immutable council;
    uint256 public totalShares;
    uint256 public applicationCount;
    mapping(address => uint256) public sharesOf;
    mapping(IERC20 => bool) public accepted;
    mapping(IERC20 => uint256) public holdings;
    mapping(uint256 => Application) public applications;
    bool private entered;

    modifier nonReentrant() {
        require(!entered, "reentrant");
        entered = true;
        _;
        entered = false;
    }

    modifier onlyCouncil() {
        require(msg.sender == council, "not council");
        _;
    }

    constructor(address council_) {
        council = council_;
    }

    function acceptToken(IERC20 token) external onlyCouncil {
        accepted[token] = true;
    }

    function applyToJoin(IERC20 token, uint256 tribute, uint256 shares) external nonReentrant returns (uint256 id) {
        require(accepted[token] && shares > 0 && shares <= type(uint96).max, "input");
        id = ++applicationCount;
        applications[id] = Application(msg.sender, token, _pull(token, tribute), shares);
    }

    function withdrawApplication(uint256 id) external nonReentrant {
        Application memory a = applications[id];
        require(a.applicant == msg.sender, "not applicant");
        delete applications[id];
        a.token.safeTransfer(msg.sender, a.tribute);
    }

    function admit(uint256 id) external onlyCouncil nonReentrant {
        Application memory a = applications[id];
        require(a.applicant != address(0), "unknown");
        delete applications[id];
        holdings[a.token] += a.tribute;
        sharesOf[a.applicant] += a.shares;
        totalShares += a.shares;
    }

    function payRevenue(IERC20 token, uint256 amount) external nonReentrant {
        require(accepted[token] && totalShares > 0, "input");
        uint256 received = _pull(token, amount);
        holdings[token] += received;
    }

    function ragequit(uint256 shares, IERC20[] calldata tokens) external nonReentrant {
        require(shares > 0, "zero");
        uint256 supply = totalShares;
        sharesOf[msg.sender] -= shares;
        totalShares = supply - shares;
        for (uint256 i; i < tokens.length; i++) {
            require(accepted[tokens[i]], "token");
            require(i == 0 || address(tokens[i]) > address(tokens[i - 1]), "order");
            uint256 amount = holdings[tokens[i]] * shares / supply;
            holdings[tokens[i]] -= amount;
            if (amount > 0) tokens[i].safeTransfer(msg.sender, amount);
        }
    }

    function _pull(IERC20 token, uint256 amount) internal returns (uint256) {
        uint256 held = token.balanceOf(address(this));
        token.safeTransferFrom(msg.sender, address(this), amount);
        return token.balanceOf(address(this)) - held;
    }
}
